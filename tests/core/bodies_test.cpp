#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

Vec3 on_circle(int place, int places, float radius) {
  const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(place) / static_cast<float>(places);
  return {radius * std::cos(angle), 0, radius * std::sin(angle)};
}

TEST(Bodies, OnePlacedAboveTheFloorFallsToIt) {
  TestWorld sim(field(5));
  const Id unit = sim.unit({1, 5, 2});
  sim.run(0.5F);
  EXPECT_EQ(sim.activity(unit), Activity::falling);
  EXPECT_NEAR(sim.at(unit).y, 5 - 9.81 / 8, 0.2);
  sim.run(1);
  EXPECT_EQ(sim.at(unit), (Vec3{1, 0, 2}));
}

TEST(Bodies, OneThatFallsOnAnotherEndsUpBesideIt) {
  TestWorld sim(field(5));
  const Id under = sim.unit({0, 0, 0});
  const Id over = sim.unit({0, 4, 0});
  sim.allow_overlap(2);
  sim.run(3);
  EXPECT_EQ(sim.at(over).y, 0);
  EXPECT_GE(apart(sim.at(under), sim.at(over)), 0.76F);
}

TEST(Bodies, ALedgeIsClimbedOnlyWithinTheStep) {
  TestWorld sim({.boxes = {slab(-8, 0, -4, 4), slab(0, 8, -4, 4, 0.4F)}, .cell = 0.1F});
  const Serial tall = sim.move(sim.unit({-5, 0, -2}), {.to = {5, 0.4F, -2}});
  const Serial low = sim.move(sim.unit({-5, 0, 2}, {.step = 0.2F}), {.to = {5, 0.4F, 2}});
  EXPECT_EQ(sim.finish(tall, 5), "arrived");
  EXPECT_EQ(sim.finish(low, 5), "unreachable");
}

TEST(Bodies, ARampIsWalkedOnlyWithinTheSlope) {
  for (const float degrees : {15.0F, 30.0F, 43.0F}) {
    SCOPED_TRACE(degrees);
    const float top = 6 * std::tan(degrees * std::numbers::pi_v<float> / 180);
    TestWorld sim(
        {.boxes = {slab(-6, 0, -3, 3), slab(6, 12, -3, 3, top)}, .ramps = {{{0, 0, -3}, {6, top, 3}}}});
    const Id unit = sim.unit({-4, 0, 1});
    EXPECT_EQ(sim.finish(sim.move(unit, {.to = {10, top, 1}}), 6), "arrived");
    EXPECT_EQ(sim.finish(sim.move(unit, {.to = {3, top / 2, -1}}), 6), "arrived");
    const Id wary = sim.unit({-4, 0, -1}, {.slope = degrees - 5});
    EXPECT_EQ(sim.finish(sim.move(wary, {.to = {10, top, 1}}), 6), "unreachable");
  }
}

TEST(Bodies, ThoseOnDifferentStoreysDoNotTouch) {
  TestWorld sim(deck());
  const Id above = sim.unit({0, 3, 0});
  const Id below = sim.unit({-8, 0, 0});
  EXPECT_EQ(sim.finish(sim.move(below, {.to = {3, 0, 0}}), 5), "arrived");
  EXPECT_EQ(sim.walked(above), 0);
  EXPECT_NEAR(sim.walked(below), 11, 0.15);
}

TEST(Bodies, APlayerSlidesAlongAWallAndStopsInTheCorner) {
  TestWorld sim({.boxes = {slab(-8, 8, -8, 8), wall(2, 3, -8, 8), wall(-8, 8, 5, 6)}, .cell = 0.1F});
  const Id player = sim.player({0, 0, -6});
  ASSERT_TRUE(sim->walk(player, {6, 0, 7.5F}));
  sim.run(8);
  EXPECT_LT(apart(sim.at(player), {1.65F, 0, 4.65F}), 0.2F);
  EXPECT_LT(sim.motion_over(1), 0.01F);
}

TEST(Bodies, APlayerStopsAtADrop) {
  TestWorld sim(deck());
  const Id player = sim.player({0, 3, 0});
  ASSERT_TRUE(sim->walk(player, {-10, 3, 0}));
  sim.run(4);
  EXPECT_EQ(sim.at(player).y, 3);
  EXPECT_NEAR(sim.at(player).x, -4.65, 0.2);
}

TEST(Bodies, AHeapSeparatesAndComesToRest) {
  for (const int count : {2, 12, 40}) {
    SCOPED_TRACE(count);
    TestWorld sim({.boxes = {slab(-8, 8, -8, 8), wall(0.5F, 0.7F, -8, 8)}, .cell = 0.1F});
    for (int i = 0; i < count; ++i) sim.unit({0, 0, 0});
    sim.allow_overlap(3);
    sim.run(25);
    EXPECT_LT(sim.motion_over(2), 0.01F);
    for (const Vec3 at : sim->positions()) EXPECT_LT(at.x, 0.5F);
  }
}

TEST(Bodies, AUnitPutOnAPlayerStepsOffIt) {
  TestWorld sim(field(5));
  const Id player = sim.player({0, 0, 0});
  const Id unit = sim.unit({0, 0, 0});
  sim.allow_overlap(1);
  sim.run(2);
  EXPECT_EQ(sim.walked(player), 0);
  EXPECT_GT(sim.walked(unit), 0.7F);
}

TEST(Bodies, ACrowdPressingOnAPlayerNeitherShovesNorCrushes) {
  TestWorld sim(field());
  const Id player = sim.player({0, 0, 0});
  for (int i = 0; i < 50; ++i) sim.move(sim.unit(on_circle(i, 50, 10)), {.to = {0, 0, 0}});
  sim.run(23);
  EXPECT_EQ(sim.walked(player), 0);
  EXPECT_EQ(sim.open_moves(), 0U);
}

TEST(Bodies, ACrowdPressingIntoADeadEndStaysSolid) {
  TestLevel layout = corridor(3);
  layout.boxes.push_back(wall(10, 10.2F, -2, 2));
  TestWorld sim(layout);
  for (int row = 0; row < 15; ++row) {
    for (const float z : {-1.0F, 0.0F, 1.0F})
      sim.move(sim.unit({static_cast<float>(-row + 4), 0, z}), {.to = {9.5F, 0, 0}});
  }
  sim.run(40);
  EXPECT_EQ(sim.open_moves(), 0U);
  for (const Vec3 at : sim->positions()) EXPECT_LT(at.x, 10);
}

TEST(Bodies, APlayerNeitherShovesAUnitNorPassesIt) {
  TestWorld sim(corridor(1.3F));
  const Id unit = sim.unit({0, 0, 0});
  const Id player = sim.player({-4, 0, 0});
  ASSERT_TRUE(sim->walk(player, {6, 0, 0}));
  sim.run(5);
  EXPECT_EQ(sim.walked(unit), 0);
  EXPECT_NEAR(sim.at(player).x, -0.7, 0.2);
}

TEST(Bodies, AnIdleUnitPushedOffItsPlaceWalksBack) {
  TestWorld sim(corridor(2));
  const Id idle = sim.unit({0, 0, 0});
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-8, 0, 0}), {.to = {8, 0, 0}}), 15), "arrived");
  sim.run(4);
  EXPECT_GT(sim.walked(idle), 0.2F);
  EXPECT_LE(apart(sim.at(idle), {}), 0.12F);
}

TEST(Bodies, AUnitAcceleratesAndTurnsGradually) {
  TestWorld sim(field());
  const Id unit = sim.unit({12, 0, 0});
  const Serial serial = sim.move(unit, {.to = {-12, 0, 0}});
  float fastest = 0;
  while (!sim.ending(serial) && sim.seconds() < 8) {
    const BodyInfo before = *sim->body(unit);
    sim.step();
    const BodyInfo after = *sim->body(unit);
    ASSERT_LT(apart(before.velocity, after.velocity), 1.5F) << sim.seconds();
    ASSERT_LT(apart(before.facing, after.facing), 0.5F) << sim.seconds();
    fastest = std::max(fastest, sim.speed(unit));
  }
  EXPECT_NEAR(fastest, 8, 0.05);
  EXPECT_LT(apart(sim->body(unit)->facing, kWest), 0.05F);
  EXPECT_EQ(sim.motion_over(2), 0);
}

TEST(Bodies, TwoMeetingHeadOnLoseLittleTime) {
  TestWorld alone(field(8));
  ASSERT_EQ(alone.finish(alone.move(alone.unit({-6, 0, 0}), {.to = {6, 0, 0}}), 5), "arrived");
  TestWorld sim(field(8));
  const Serial east = sim.move(sim.unit({-6, 0, 0}), {.to = {6, 0, 0}});
  const Serial west = sim.move(sim.unit({6, 0, 0}), {.to = {-6, 0, 0}});
  EXPECT_EQ(sim.finish(east, 5), "arrived");
  EXPECT_EQ(sim.finish(west, 5), "arrived");
  EXPECT_LT(sim.seconds(), 1.2F * alone.seconds());
}

TEST(Bodies, TheFastestDoesNotTunnelThroughAThinWallOrAUnit) {
  TestWorld sim({.boxes = {slab(-40, 10, -1, 5), wall(0, 0.05F, -1, 5), wall(-40, 0, 0.6F, 2)}, .cell = 0.1F},
                {.tick_rate = 10});
  sim.unit({-10, 0, -0.2F});
  for (const auto& [z, barrier] : {std::pair(-0.2F, -10.0F), std::pair(3.5F, 0.0F)}) {
    const Id player = *sim->add_player({.at = {-38, 0, z}, .profile = {.speed = 100}});
    ASSERT_TRUE(sim->walk(player, {8, 0, z}));
    sim.run(3);
    EXPECT_NEAR(sim.at(player).x, barrier - 0.6F, 0.4);
  }
}

class AtTickRate : public testing::TestWithParam<int> {};

TEST_P(AtTickRate, ARingOfMixedSizesAndSpeedsCrossesItself) {
  constexpr int kCount = 30;
  TestWorld sim(field(), {.tick_rate = GetParam()});
  std::vector<Serial> serials;
  for (int i = 0; i < kCount; ++i) {
    const Profile profile{.radius = std::array{0.2F, 0.4F, 1.0F}.at(i % 3),
                          .speed = std::array{8.0F, 2.0F, 5.0F, 12.0F}.at(i % 4)};
    serials.push_back(
        sim.move(sim.unit(on_circle(i, kCount, 12), profile), {.to = on_circle(i, kCount, -12)}));
  }
  for (const Serial serial : serials) EXPECT_EQ(sim.finish(serial, 30), "arrived");
  EXPECT_LT(sim.reversals(), 3);
}

TEST_P(AtTickRate, ASquadPassesADoorCalmlyAndThenStandsStill) {
  TestWorld sim(two_rooms(1.2F), {.tick_rate = GetParam()});
  const Id squad = sim.squad({.count = 20, .at = {-6, 0, 0}, .per_row = 5});
  EXPECT_EQ(sim.finish(sim.move(squad, {.to = {14, 0, 0}}), 25), "arrived");
  EXPECT_LT(sim.reversals(), 3);
  sim.run(1);
  EXPECT_EQ(sim.motion_over(2), 0);
}

TEST_P(AtTickRate, StairsAreTakenAtFullSpeedBothWays) {
  TestWorld sim(deck(), {.tick_rate = GetParam()});
  const Id unit = sim.unit({0, 0, 2});
  for (const float storey : {3.0F, 0.0F}) {
    EXPECT_EQ(sim.finish(sim.move(unit, {.to = {0, storey, 2}}), 8), "arrived");
    EXPECT_EQ(sim.at(unit).y, storey);
  }
}

INSTANTIATE_TEST_SUITE_P(Bodies, AtTickRate, testing::Values(10, 24, 30, 60, 120),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace maniple::test
