#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "core/test_world.hpp"
#include "terrain/unloaded_regions.hpp"

namespace maniple::test {
namespace {

TestLevel road() { return {.boxes = {slab(0, 100, -5, 5)}}; }
Region stretch(float from, float to) { return {{from, -5, -10}, {to, 5, 10}}; }

constexpr Vec3 kFarEnd = {90, 0, 0};

/// The parameter says whether a squad is sent, or a unit.
class Streaming : public testing::TestWithParam<bool> {
 protected:
  TestWorld sim{road()};
  Id who = GetParam() ? sim.squad({.count = 9, .at = {8, 0, 0}, .per_row = 3}) : sim.unit({8, 0, 0});
};

TEST_P(Streaming, AMoveWaitsForItsFloorRouteOrGoalAndGoesOn) {
  for (const Region& region : {stretch(0, 30), stretch(50, 60), stretch(80, 100), stretch(-1e9F, 1e9F)}) {
    ASSERT_TRUE(sim->teleport(who, {8, 0, 0}));
    const Serial serial = sim.move(who, {.to = kFarEnd});
    sim.run(1);
    ASSERT_TRUE(sim->unload(region));
    sim.run(1);
    EXPECT_EQ(sim.motion_over(30), 0);
    EXPECT_EQ(sim.activity(who), Activity::waiting_for_world);
    ASSERT_TRUE(sim->load(region));
    EXPECT_EQ(sim.finish(serial, 15), "arrived");
  }
}

TEST_P(Streaming, AMoveFailsAtItsDeadlineHoweverWhatIsMissingChanges) {
  ASSERT_TRUE(sim->unload(stretch(80, 100)));
  const Serial serial = sim.move(who, {.to = kFarEnd, .patience = 10});
  sim.run(4);
  ASSERT_TRUE(sim->unload(stretch(50, 60)));
  ASSERT_TRUE(sim->load(stretch(80, 100)));
  sim.run(3);
  ASSERT_TRUE(sim->unload(stretch(0, 20)));
  EXPECT_EQ(sim.finish(serial, 2.9F), "unfinished");
  EXPECT_EQ(sim.finish(serial, 0.3F), "timed_out");
  ASSERT_TRUE(sim->load(stretch(0, 100)));
  EXPECT_EQ(sim.motion_over(2), 0);
}

TEST_P(Streaming, AMoveGoesOnHoweverShortlyBeforeItsDeadlineTheWorldIsBack) {
  for (const Region& region : {stretch(0, 30), stretch(50, 60), stretch(80, 100)}) {
    for (int ticks_left = 1; ticks_left <= 8; ++ticks_left) {
      ASSERT_TRUE(sim->unload(region));
      const Serial serial = sim.move(who, {.to = kFarEnd, .patience = 1});
      for (int tick = ticks_left; tick < WorldDef{}.tick_rate; ++tick) sim.step();
      ASSERT_TRUE(sim->load(region));
      EXPECT_EQ(sim.finish(serial, 0.5F), "unfinished") << region.min.x << ", " << ticks_left;
      ASSERT_TRUE(sim->teleport(who, {8, 0, 0}));
    }
  }
}

TEST_P(Streaming, AnOrderOnMissingFloorIsKeptForLater) {
  ASSERT_TRUE(sim->unload(stretch(0, 30)));
  const Serial serial = sim.move(who, {.to = kFarEnd});
  EXPECT_EQ(sim.motion_over(5), 0);
  ASSERT_TRUE(sim->load(stretch(0, 30)));
  EXPECT_EQ(sim.finish(serial, 15), "arrived");
}

TEST_P(Streaming, NoArrivalIsClaimedOnMissingFloor) {
  const Serial serial = sim.move(who, {.to = {12, 0, 0}});
  while (sim.activity(who) != Activity::settling && sim.seconds() < 10) sim.step();
  ASSERT_TRUE(sim->unload(stretch(0, 30)));
  EXPECT_EQ(sim.finish(serial, 5), "unfinished");
  ASSERT_TRUE(sim->load(stretch(0, 30)));
  EXPECT_EQ(sim.finish(serial, 3), "arrived");
}

TEST_P(Streaming, AFollowerWaitsForTheFloorUnderItsTarget) {
  const Id target = sim.unit({40, 0, 0});
  const Serial serial = *sim->follow(who, {.target = target});
  sim.run(0.5F);
  ASSERT_TRUE(sim->unload(stretch(35, 45)));
  sim.run(5);
  EXPECT_EQ(sim.activity(who), Activity::waiting_for_world);
  ASSERT_TRUE(sim->load(stretch(35, 45)));
  EXPECT_EQ(sim.finish(serial, 70), "unfinished");
  EXPECT_GT(sim->bodies_within({40, 0, 0}, 4).size(), 1);
}

INSTANTIATE_TEST_SUITE_P(For, Streaming, testing::Bool(),
                         [](const auto& test) { return test.param ? "Squad" : "Unit"; });

TEST(Streamed, ALoadedWayRoundIsTaken) {
  TestWorld sim(field());
  const Id unit = sim.unit({-12, 0, 0});
  const Serial serial = sim.move(unit, {.to = {12, 0, 0}});
  sim.run(0.3F);
  ASSERT_TRUE(sim->unload({{-3, -1, -20}, {3, 1, 5}}));
  EXPECT_EQ(sim.finish(serial, 6), "arrived");
  for (const Vec3 at : sim.track(unit)) EXPECT_TRUE(std::abs(at.x) >= 3 || at.z >= 5);
}

TEST(Streamed, ABodyOnAMissingUpperFloorDoesNotFall) {
  TestWorld sim(deck());
  const Id above = sim.unit({0, 3, 0});
  const Id below = sim.unit({-8, 0, 0});
  ASSERT_TRUE(sim->unload({{-5, 3, -5}, {5, 4, 5}}));
  EXPECT_EQ(sim.finish(sim.move(below, {.to = {0, 0, 0}}), 4), "arrived");
  EXPECT_EQ(sim->body(above)->readiness, Readiness::floor_missing);
  EXPECT_EQ(sim.at(above), (Vec3{0, 3, 0}));
  EXPECT_EQ(*sim->sight({-8, 3.5F, 0}, {8, 3.5F, 0}), Answer::unknown);
}

TEST(Streamed, NothingPushesABodyOnMissingFloor) {
  TestWorld sim(corridor(1.2F));
  const Id stranded = sim.unit({0.1F, 0, 0});
  ASSERT_TRUE(sim->unload(stretch(0, 20)));
  sim.move(sim.unit({-6, 0, 0}), {.to = {-0.2F, 0, 0}});
  sim.run(10);
  EXPECT_EQ(sim.walked(stranded), 0);
}

TEST(Streamed, AWorldCanStartWithNothingLoaded) {
  TestWorld sim(road(), {.loaded = false});
  EXPECT_THAT(sim->add_unit({.at = {8, 0, 0}}).error().message, testing::HasSubstr("not loaded"));
  ASSERT_TRUE(sim->load(stretch(0, 20)));
  const Serial serial = sim.move(sim.unit({8, 0, 0}), {.to = kFarEnd});
  for (const float from : {80.0F, 40.0F, 20.0F, 60.0F}) {
    EXPECT_EQ(sim.motion_over(1), 0);
    ASSERT_TRUE(sim->load(stretch(from, from + 20)));
  }
  EXPECT_EQ(sim.finish(serial, 13), "arrived");
}

TEST(Streamed, AddedGeometryIsWalkedOnUntilItIsRemoved) {
  TestWorld sim({.boxes = {slab(0, 20, -5, 5), slab(40, 60, -5, 5)}});
  const Id unit = sim.unit({5, 0, 0});
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {55, 0, 0}}), 1), "unreachable");
  const Box planks = slab(19, 41, -1.5F, 1.5F, 0.1F);
  const Id bridge = *sim->add_geometry(make_level({}, {.boxes = {planks}})->mesh());
  sim.add_known_box(planks);
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {55, 0, 0}}), 9), "arrived");

  const Serial back = sim.move(unit, {.to = {5, 0, 0}});
  while (sim.at(unit).x > 31) sim.step();
  ASSERT_TRUE(sim->remove(bridge));
  EXPECT_EQ(sim.finish(back, 1), "trapped");
  EXPECT_NEAR(sim->body(unit)->safe_position.x, 31, 0.3F);
  EXPECT_NEAR(sim->body(unit)->safe_facing.x, -1, 0.01F);
}

TEST(Streamed, OneWhoseFloorIsRemovedStepsThroughSmokeButNotThroughGlass) {
  for (const Blocks blocks : {Blocks::sight, Blocks::bodies}) {
    Level level = *make_level({}, {.boxes = {slab(0, 20, -5, 5), {{19.95F, 0, -5}, {20, 3, 5}, blocks}}});
    World world({.terrain = &level});
    const Id ledge = *world.add_geometry(make_level({}, {.boxes = {slab(20, 24, -2, 2)}})->mesh());
    const Id unit = *world.add_unit({.at = {20.5F, 0, 0}});
    ASSERT_TRUE(world.remove(ledge));
    for (int tick = 0; tick < 30; ++tick) world.step();
    EXPECT_EQ(world.body(unit)->readiness, blocks == Blocks::sight ? Readiness::ready : Readiness::trapped);
    EXPECT_EQ(world.body(unit)->position.x < 20, blocks == Blocks::sight);
  }
}

TEST(Streamed, OneWhoseFloorIsRemovedDoesNotSqueezeThroughASlit) {
  Level level = *make_level(
      {},
      {.boxes = {slab(0, 20, -5, 5), {{19.95F, 0, -5}, {20, 3, -0.1F}}, {{19.95F, 0, 0.1F}, {20, 3, 5}}}});
  World world({.terrain = &level});
  const Id ledge = *world.add_geometry(make_level({}, {.boxes = {slab(20, 24, -2, 2)}})->mesh());
  const Id unit = *world.add_unit({.at = {20.5F, 0, 0}});
  ASSERT_TRUE(world.remove(ledge));
  for (int tick = 0; tick < 30; ++tick) world.step();
  EXPECT_EQ(world.body(unit)->readiness, Readiness::trapped);
}

TEST(Streamed, AWaitThatIsOverDoesNotRunOutOnALink) {
  TestWorld sim({.boxes = {slab(0, 20, -5, 5), slab(30, 60, -5, 5)}});
  ASSERT_TRUE(sim->add_link({.from = {19, 0, 0}, .to = {31, 0, 0}, .speed = 2}));
  const Id unit = sim.unit({17, 0, 0});
  const Serial move = sim.move(unit, {.to = {55, 0, 0}, .patience = 2});
  while (sim.at(unit).x < 21) sim.step();
  const Region goal = {{50, -1, -5}, {60, 3, 5}};
  ASSERT_TRUE(sim->unload(goal));
  sim.run(1);
  ASSERT_TRUE(sim->load(goal));
  EXPECT_EQ(sim.finish(move, 20), "arrived");
}

TEST(Streamed, WhatIsMissingDoesNotDependOnTheOrderOfTheCalls) {
  const std::vector<Region> pieces = {{{0, 0, 0}, {4, 2, 4}}, {{2, 1, 2}, {9, 5, 6}}, {{4, 0, 0}, {8, 2, 4}}};
  std::vector<std::size_t> order = {0, 1, 2};
  const auto unload_all = [&] {
    std::vector<Region> missing;
    for (const std::size_t piece : order) missing = with_missing(missing, pieces[piece]);
    return missing;
  };
  const std::vector<Region> first = unload_all();
  while (std::ranges::next_permutation(order).found) EXPECT_EQ(unload_all(), first);
  EXPECT_EQ(with_missing({pieces[0]}, pieces[2]), (std::vector<Region>{{{0, 0, 0}, {8, 2, 4}}}));
  EXPECT_EQ(with_loaded({{{0, 0, 0}, {8, 2, 4}}}, pieces[2]), std::vector{pieces[0]});
  EXPECT_EQ(with_missing(with_loaded({kEverywhere}, pieces[1]), pieces[1]), std::vector{kEverywhere});
}

}  // namespace
}  // namespace maniple::test
