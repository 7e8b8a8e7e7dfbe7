#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/rig.hpp"

namespace maniple::test {
namespace {

Vec3 round_the_clock(int place, int places, float radius) {
  const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(place) / static_cast<float>(places);
  return {radius * std::cos(angle), 0, radius * std::sin(angle)};
}

TEST(Bodies, OnePlacedAboveTheFloorFallsToIt) {
  Rig rig(field(5));
  const Id unit = rig.unit({1, 5, 2});
  rig.run(0.5F);
  EXPECT_EQ(rig.activity(unit), Activity::falling);
  EXPECT_NEAR(rig.at(unit).y, 5 - 9.81 / 8, 0.2);
  rig.run(1);
  EXPECT_EQ(rig.at(unit), (Vec3{1, 0, 2}));
}

TEST(Bodies, OneThatFallsOnAnotherEndsUpBesideIt) {
  Rig rig(field(5));
  const Id under = rig.unit({0, 0, 0});
  const Id over = rig.unit({0, 4, 0});
  rig.excuse_overlap(2);
  rig.run(3);
  EXPECT_EQ(rig.at(over).y, 0);
  EXPECT_GE(apart(rig.at(under), rig.at(over)), 0.76F);
}

TEST(Bodies, ALedgeIsClimbedOnlyWithinTheStep) {
  Rig rig({.boxes = {slab(-8, 0, -4, 4), slab(0, 8, -4, 4, 0.4F)}, .cell = 0.1F});
  const Serial tall = rig.move(rig.unit({-5, 0, -2}), {.to = {5, 0.4F, -2}});
  const Serial low = rig.move(rig.unit({-5, 0, 2}, {.step = 0.2F}), {.to = {5, 0.4F, 2}});
  EXPECT_EQ(rig.finish(tall, 5), "arrived");
  EXPECT_EQ(rig.finish(low, 5), "unreachable");
}

TEST(Bodies, ARampIsWalkedOnlyWithinTheSlope) {
  for (const float degrees : {15.0F, 30.0F, 43.0F}) {
    SCOPED_TRACE(degrees);
    const float top = 6 * std::tan(degrees * std::numbers::pi_v<float> / 180);
    Rig rig({.boxes = {slab(-6, 0, -3, 3), slab(6, 12, -3, 3, top)}, .ramps = {{{0, 0, -3}, {6, top, 3}}}});
    const Id unit = rig.unit({-4, 0, 1});
    EXPECT_EQ(rig.finish(rig.move(unit, {.to = {10, top, 1}}), 6), "arrived");
    EXPECT_EQ(rig.finish(rig.move(unit, {.to = {3, top / 2, -1}}), 6), "arrived");
    const Id wary = rig.unit({-4, 0, -1}, {.slope = degrees - 5});
    EXPECT_EQ(rig.finish(rig.move(wary, {.to = {10, top, 1}}), 6), "unreachable");
  }
}

TEST(Bodies, ThoseOnDifferentStoreysDoNotTouch) {
  Rig rig(deck());
  const Id above = rig.unit({0, 3, 0});
  const Id below = rig.unit({-8, 0, 0});
  EXPECT_EQ(rig.finish(rig.move(below, {.to = {3, 0, 0}}), 5), "arrived");
  EXPECT_EQ(rig.walked(above), 0);
  EXPECT_NEAR(rig.walked(below), 11, 0.15);
}

TEST(Bodies, APlayerSlidesAlongAWallAndStopsInTheCorner) {
  Rig rig({.boxes = {slab(-8, 8, -8, 8), wall(2, 3, -8, 8), wall(-8, 8, 5, 6)}, .cell = 0.1F});
  const Id player = rig.player({0, 0, -6});
  ASSERT_TRUE(rig->walk(player, {6, 0, 7.5F}));
  rig.run(8);
  EXPECT_LT(apart(rig.at(player), {1.65F, 0, 4.65F}), 0.2F);
  EXPECT_LT(rig.stir(1), 0.01F);
}

TEST(Bodies, APlayerStopsAtADrop) {
  Rig rig(deck());
  const Id player = rig.player({0, 3, 0});
  ASSERT_TRUE(rig->walk(player, {-10, 3, 0}));
  rig.run(4);
  EXPECT_EQ(rig.at(player).y, 3);
  EXPECT_NEAR(rig.at(player).x, -4.65, 0.2);
}

TEST(Bodies, AHeapSeparatesAndComesToRest) {
  for (const int count : {2, 12, 40}) {
    SCOPED_TRACE(count);
    Rig rig({.boxes = {slab(-8, 8, -8, 8), wall(0.5F, 0.7F, -8, 8)}, .cell = 0.1F});
    for (int i = 0; i < count; ++i) rig.unit({0, 0, 0});
    rig.excuse_overlap(3);
    rig.run(25);
    EXPECT_LT(rig.stir(2), 0.01F);
    for (const Vec3 at : rig->positions()) EXPECT_LT(at.x, 0.5F);
  }
}

TEST(Bodies, AUnitPutOnAPlayerStepsOffIt) {
  Rig rig(field(5));
  const Id player = rig.player({0, 0, 0});
  const Id unit = rig.unit({0, 0, 0});
  rig.excuse_overlap(1);
  rig.run(2);
  EXPECT_EQ(rig.walked(player), 0);
  EXPECT_GT(rig.walked(unit), 0.7F);
}

TEST(Bodies, ACrowdPressingOnAPlayerNeitherShovesNorCrushes) {
  Rig rig(field());
  const Id player = rig.player({0, 0, 0});
  for (int i = 0; i < 50; ++i) rig.move(rig.unit(round_the_clock(i, 50, 10)), {.to = {0, 0, 0}});
  rig.run(23);
  EXPECT_EQ(rig.walked(player), 0);
  EXPECT_EQ(rig.open_moves(), 0U);
}

TEST(Bodies, ACrowdPressingIntoADeadEndStaysSolid) {
  Site site = corridor(3);
  site.boxes.push_back(wall(10, 10.2F, -2, 2));
  Rig rig(site);
  for (int row = 0; row < 15; ++row) {
    for (const float z : {-1.0F, 0.0F, 1.0F})
      rig.move(rig.unit({static_cast<float>(-row + 4), 0, z}), {.to = {9.5F, 0, 0}});
  }
  rig.run(40);
  EXPECT_EQ(rig.open_moves(), 0U);
  for (const Vec3 at : rig->positions()) EXPECT_LT(at.x, 10);
}

TEST(Bodies, APlayerNeitherShovesAUnitNorPassesIt) {
  Rig rig(corridor(1.3F));
  const Id unit = rig.unit({0, 0, 0});
  const Id player = rig.player({-4, 0, 0});
  ASSERT_TRUE(rig->walk(player, {6, 0, 0}));
  rig.run(5);
  EXPECT_EQ(rig.walked(unit), 0);
  EXPECT_NEAR(rig.at(player).x, -0.7, 0.2);
}

TEST(Bodies, AnIdleUnitPushedOffItsPlaceWalksBack) {
  Rig rig(corridor(2));
  const Id idle = rig.unit({0, 0, 0});
  EXPECT_EQ(rig.finish(rig.move(rig.unit({-8, 0, 0}), {.to = {8, 0, 0}}), 15), "arrived");
  rig.run(4);
  EXPECT_GT(rig.walked(idle), 0.2F);
  EXPECT_LE(apart(rig.at(idle), {}), 0.12F);
}

TEST(Bodies, AWalkerGathersSpeedAndTurnsByDegrees) {
  Rig rig(field());
  const Id unit = rig.unit({12, 0, 0});
  const Serial serial = rig.move(unit, {.to = {-12, 0, 0}});
  float fastest = 0;
  while (!rig.ending(serial) && rig.seconds() < 8) {
    const BodyInfo before = *rig->body(unit);
    rig.step();
    const BodyInfo after = *rig->body(unit);
    ASSERT_LT(apart(before.velocity, after.velocity), 1.5F) << rig.seconds();
    ASSERT_LT(apart(before.facing, after.facing), 0.5F) << rig.seconds();
    fastest = std::max(fastest, rig.speed(unit));
  }
  EXPECT_NEAR(fastest, 8, 0.05);
  EXPECT_LT(apart(rig->body(unit)->facing, kWest), 0.05F);
  EXPECT_EQ(rig.stir(2), 0);
}

TEST(Bodies, TwoMeetingHeadOnLoseLittleTime) {
  Rig alone(field(8));
  ASSERT_EQ(alone.finish(alone.move(alone.unit({-6, 0, 0}), {.to = {6, 0, 0}}), 5), "arrived");
  Rig rig(field(8));
  const Serial east = rig.move(rig.unit({-6, 0, 0}), {.to = {6, 0, 0}});
  const Serial west = rig.move(rig.unit({6, 0, 0}), {.to = {-6, 0, 0}});
  EXPECT_EQ(rig.finish(east, 5), "arrived");
  EXPECT_EQ(rig.finish(west, 5), "arrived");
  EXPECT_LT(rig.seconds(), 1.2F * alone.seconds());
}

TEST(Bodies, TheFastestDoesNotTunnelThroughAThinWallOrAUnit) {
  Rig rig({.boxes = {slab(-40, 10, -1, 5), wall(0, 0.05F, -1, 5), wall(-40, 0, 0.6F, 2)}, .cell = 0.1F},
          {.tick_rate = 10});
  rig.unit({-10, 0, -0.2F});
  for (const auto& [z, barrier] : {std::pair(-0.2F, -10.0F), std::pair(3.5F, 0.0F)}) {
    const Id player = *rig->add_player({.at = {-38, 0, z}, .profile = {.speed = 100}});
    ASSERT_TRUE(rig->walk(player, {8, 0, z}));
    rig.run(3);
    EXPECT_NEAR(rig.at(player).x, barrier - 0.6F, 0.4);
  }
}

class AtTickRate : public testing::TestWithParam<int> {};

TEST_P(AtTickRate, ARingOfMixedSizesAndSpeedsCrossesItself) {
  constexpr int kCount = 30;
  Rig rig(field(), {.tick_rate = GetParam()});
  std::vector<Serial> serials;
  for (int i = 0; i < kCount; ++i) {
    const Profile profile{.radius = std::array{0.2F, 0.4F, 1.0F}.at(i % 3),
                          .speed = std::array{8.0F, 2.0F, 5.0F, 12.0F}.at(i % 4)};
    serials.push_back(
        rig.move(rig.unit(round_the_clock(i, kCount, 12), profile), {.to = round_the_clock(i, kCount, -12)}));
  }
  for (const Serial serial : serials) EXPECT_EQ(rig.finish(serial, 30), "arrived");
  EXPECT_LT(rig.reversals(), 3);
}

TEST_P(AtTickRate, ASquadPassesADoorCalmlyAndThenStandsStill) {
  Rig rig(two_rooms(1.2F), {.tick_rate = GetParam()});
  const Id squad = rig.squad({.count = 20, .at = {-6, 0, 0}, .per_row = 5});
  EXPECT_EQ(rig.finish(rig.move(squad, {.to = {14, 0, 0}}), 25), "arrived");
  EXPECT_LT(rig.reversals(), 3);
  rig.run(1);
  EXPECT_EQ(rig.stir(2), 0);
}

TEST_P(AtTickRate, StairsAreTakenAtFullSpeedBothWays) {
  Rig rig(deck(), {.tick_rate = GetParam()});
  const Id unit = rig.unit({0, 0, 2});
  for (const float storey : {3.0F, 0.0F}) {
    EXPECT_EQ(rig.finish(rig.move(unit, {.to = {0, storey, 2}}), 8), "arrived");
    EXPECT_EQ(rig.at(unit).y, storey);
  }
}

INSTANTIATE_TEST_SUITE_P(Bodies, AtTickRate, testing::Values(10, 24, 30, 60, 120),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace maniple::test
