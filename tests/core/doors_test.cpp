#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

constexpr Volume kDoor = {.at = {0, 0, 0}, .length = 0.2F, .width = 3, .height = 2.5F};

/// A wall along x = 0, with doors at z = 0 and z = 8.
TestLevel two_doors() {
  return {.boxes = {slab(-20, 20, -12, 12), wall(-0.4F, 0.4F, -12, -1), wall(-0.4F, 0.4F, 1, 7),
                    wall(-0.4F, 0.4F, 9, 12)},
          .cell = 0.1F};
}

float furthest_z(const TestWorld& sim, Id body) { return std::ranges::max(sim.track(body), {}, &Vec3::z).z; }

TEST(Doors, AShutDoorMakesTheOtherSideUnreachableUntilItOpens) {
  TestWorld sim(two_rooms(2));
  const Id door = *sim->add_obstacle({.volume = kDoor});
  const Id unit = sim.unit({-8, 0, 0});
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {8, 0, 0}}), 1), "unreachable");
  ASSERT_TRUE(sim->set_open(door, true));
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {8, 0, 0}}), 5), "arrived");
}

TEST(Doors, AUnitGoesRoundADoorThatShutsAhead) {
  TestWorld sim(two_doors());
  const Id door = *sim->add_obstacle({.volume = kDoor, .open = true});
  const Id unit = sim.unit({-16, 0, 0});
  const Serial serial = sim.move(unit, {.to = {16, 0, 0}});
  sim.run(0.7F);
  ASSERT_TRUE(sim->set_open(door, false));
  EXPECT_EQ(sim.finish(serial, 7), "arrived");
  EXPECT_GT(furthest_z(sim, unit), 7);
}

TEST(Doors, ASquadGoesRoundADoorThatShutsAmongIt) {
  TestWorld sim(two_doors());
  const Id door = *sim->add_obstacle({.volume = kDoor, .open = true});
  const Id squad = sim.squad({.count = 24, .at = {-10, 0, 0}, .per_row = 6});
  const Serial serial = sim.move(squad, {.to = {16, 0, 0}});
  sim.run(3);
  const auto through = std::ranges::count_if(sim.soldiers(squad), [](Vec3 at) { return at.x > 0; });
  ASSERT_TRUE(through > 0 && through < 24);
  ASSERT_TRUE(sim->set_open(door, false));
  EXPECT_EQ(sim.finish(serial, 30), "arrived");
  EXPECT_THAT(sim.events_of(EventKind::trapped), testing::IsEmpty());
}

TEST(Doors, APathThatAChangeDoesNotTouchIsKept) {
  TestWorld sim(two_doors());
  const Id door = *sim->add_obstacle({.volume = kDoor});
  const Id unit = sim.unit({-16, 0, 0});
  const Serial serial = sim.move(unit, {.to = {16, 0, 0}});
  sim.run(0.2F);
  ASSERT_TRUE(sim->set_open(door, true));
  EXPECT_EQ(sim.finish(serial, 7), "arrived");
  EXPECT_GT(furthest_z(sim, unit), 7);
}

TEST(Doors, ABodyUnderAClosingDoorLeavesOnTheNearSide) {
  for (const float x : {-0.3F, -0.02F, 0.02F, 0.3F}) {
    TestWorld sim(two_rooms(2));
    const Id door = *sim->add_obstacle({.volume = kDoor, .open = true});
    const Id unit = sim.unit({x, 0, 0});
    sim.run(0.5F);
    ASSERT_TRUE(sim->set_open(door, false));
    sim.step();
    EXPECT_EQ(sim.activity(unit), Activity::escaping);
    EXPECT_EQ(sim->body(unit)->safe_position, (Vec3{x, 0, 0}));
    sim.run(1);
    EXPECT_EQ(sim->body(unit)->readiness, Readiness::ready);
    EXPECT_GT(sim.at(unit).x * std::copysign(1.0F, x), 0.49F);
    EXPECT_EQ(sim.motion_over(2), 0);
  }
}

TEST(Doors, ACrowdUnderANewObstacleGetsOutWithoutOverlap) {
  TestWorld sim(field());
  const Id squad = sim.squad({.count = 64, .at = {3.5F, 0, 0}, .spacing = 1});
  sim.run(0.5F);
  ASSERT_TRUE(sim->add_obstacle({.volume = {.facing = {3, 0, 1}, .length = 5, .width = 5}}));
  sim.run(12);
  const SquadInfo info = *sim->squad(squad);
  for (const Id soldier : info.soldiers) EXPECT_EQ(sim->body(soldier)->readiness, Readiness::ready);
  EXPECT_THAT(sim.events_of(EventKind::trapped), testing::IsEmpty());
}

TEST(Doors, ABodyWithNoWayOutIsTrappedUntilTheObstacleGoes) {
  TestWorld sim(corridor(2));
  const Id unit = sim.unit({0, 0, 0});
  const Serial first = sim.move(unit, {.to = {10, 0, 0}});
  sim.run(0.2F);
  const Id rubble = *sim->add_obstacle({.volume = {.length = 30, .width = 3}});
  EXPECT_EQ(sim.finish(first, 1), "trapped");
  EXPECT_EQ(sim.ending(first)->blocker, rubble);
  EXPECT_EQ(sim.motion_over(2), 0);
  ASSERT_EQ(sim.events_of(EventKind::trapped).size(), 1);
  EXPECT_EQ(sim.events_of(EventKind::trapped)[0].blocker, rubble);
  EXPECT_EQ(sim.activity(unit), Activity::trapped);

  ASSERT_TRUE(sim->remove(rubble));
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {10, 0, 0}}), 4), "arrived");
}

TEST(Doors, AGoalThatIsCoveredIsUnreachableUnlessItMaySnap) {
  TestWorld sim(field());
  const Serial exact = sim.move(sim.unit({-10, 0, -2}), {.to = {10, 0, -0.6F}});
  const Serial snapping = sim.move(sim.unit({-10, 0, 2}), {.to = {10, 0, 0.6F}, .snap = 3});
  sim.run(0.5F);
  ASSERT_TRUE(sim->add_obstacle({.volume = {.at = {10, 0, 0}, .length = 2, .width = 2}}));
  EXPECT_EQ(sim.finish(exact, 0.1F), "unreachable");
  EXPECT_EQ(sim.finish(snapping, 5), "arrived");
}

TEST(Doors, BlockingBodiesAndBlockingSightAreSeparate) {
  for (const Blocks blocks : {Blocks::both, Blocks::bodies, Blocks::sight}) {
    TestWorld sim(two_rooms(2));
    const Id door = *sim->add_obstacle({.volume = kDoor, .blocks = blocks});
    const Vec3 eye = {-5, 1.5F, 0};
    EXPECT_EQ(*sim->sight(eye, {5, 1.5F, 0}), blocks == Blocks::bodies ? Answer::yes : Answer::no);
    EXPECT_EQ(sim.finish(sim.move(sim.unit({-5, 0, 0}), {.to = {5, 0, 0}}), 4),
              blocks == Blocks::sight ? "arrived" : "unreachable");
    ASSERT_TRUE(sim->set_open(door, true));
    EXPECT_EQ(*sim->sight(eye, {5, 1.5F, 0}), Answer::yes);
    EXPECT_EQ(*sim->sight(eye, {5, 1.5F, 6}), Answer::no);
  }
}

TEST(Doors, AProfileWalksThroughWhatItIgnores) {
  TestWorld sim(two_rooms(2));
  ASSERT_TRUE(sim->add_obstacle({.volume = kDoor, .tags = 4}));
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-5, 0, 3}, {.ignores = 2}), {.to = {5, 0, 3}}), 4), "unreachable");
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-5, 0, 0}, {.ignores = 6}), {.to = {5, 0, 0}}), 4), "arrived");
}

TEST(Doors, SceneryDoesNotAffectAnotherWorldOnTheSameLevel) {
  Level level = two_rooms(2).level();
  TestWorld shut(two_rooms(2), {.terrain = &level});
  TestWorld open(two_rooms(2), {.terrain = &level});
  ASSERT_TRUE(shut->add_obstacle({.volume = kDoor}));
  EXPECT_EQ(shut.finish(shut.move(shut.unit({-5, 0, 0}), {.to = {5, 0, 0}}), 4), "unreachable");
  EXPECT_EQ(open.finish(open.move(open.unit({-5, 0, 0}), {.to = {5, 0, 0}}), 4), "arrived");
}

TEST(Areas, SoldiersDoNotCutAcrossCostlyGround) {
  for (const float side : {-2.0F, 0.0F, 1.0F, 3.0F}) {
    TestWorld sim(field(20));
    ASSERT_TRUE(sim->add_area({.volume = {.at = {0, -1, 0}, .length = 4, .width = 6}, .cost = 10}));
    const Id squad = sim.squad({.count = 6, .at = {-7, 0, side}, .per_row = 3, .profile = {.speed = 3.5F}});
    EXPECT_EQ(sim.finish(sim.move(squad, {.to = {14, 0, -2 * side}}), 20), "arrived");
    const SquadInfo info = *sim->squad(squad);
    float deepest = 0;
    for (const Id soldier : info.soldiers) {
      for (const Vec3 at : sim.track(soldier))
        deepest = std::max(deepest, std::min(2 - std::abs(at.x), 3 - std::abs(at.z)));
    }
    EXPECT_LT(deepest, 0.8F) << "from " << side;
  }
}

TEST(Areas, CostlyGroundIsSkirtedAndAvoidedGroundIsNeverEntered) {
  TestWorld sim(field());
  ASSERT_TRUE(
      sim->add_area({.volume = {.at = {0, -1, -3}, .length = 6, .width = 12}, .cost = 10, .tags = 1}));
  const auto goes_round = [&](const Profile& profile) {
    const Id unit = sim.unit({-10, 0, 0}, profile);
    EXPECT_EQ(sim.finish(sim.move(unit, {.to = {10, 0, 0}}), 6), "arrived");
    EXPECT_TRUE(sim->remove(unit));
    return furthest_z(sim, unit) > 2.5F;
  };
  EXPECT_TRUE(goes_round({}));
  EXPECT_TRUE(goes_round({.avoids = 1}));
  EXPECT_FALSE(goes_round({.ignores = 1}));
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-10, 0, 0}), {.to = {0, 0, 0}}), 6), "arrived");
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-10, 0, 0}, {.avoids = 1}), {.to = {0, 0, -3}}), 6), "unreachable");
}

TEST(Scenery, AWrongCallSaysWhyAndChangesNothing) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0});
  const Id crate = *sim->add_obstacle({.volume = {.at = {5, 0, 5}}});
  const std::uint64_t before = sim->hash();
  const auto expect_fault = [](const auto& result, const char* words) {
    ASSERT_FALSE(result);
    EXPECT_THAT(result.error().message, testing::HasSubstr(words));
  };
  expect_fault(sim->add_obstacle({.volume = {.width = 0}}), "width is 0");
  expect_fault(sim->add_area({.cost = NAN}), "cost is nan");
  expect_fault(sim->add_link({}), "another place than from");
  expect_fault(sim->add_geometry({}), "no triangles");
  expect_fault(sim->add_geometry({.vertices = {{}}, .triangles = {{0, 1, 2}}}), "uses vertex 1");
  expect_fault(sim->unload({{1, 0, 0}, {0, 1, 1}}), "min is [1, 0, 0]");
  expect_fault(sim->set_open(unit, true), "an obstacle is needed");
  expect_fault(sim->move(crate, {}), "names an obstacle");
  expect_fault(sim->teleport(crate, {}), "names an obstacle");
  expect_fault(sim->stop(crate), "names an obstacle");
  expect_fault(sim->explain(crate), "names an obstacle");
  expect_fault(sim->follow(unit, {.target = crate}), "names an obstacle");
  EXPECT_EQ(sim->hash(), before);
  ASSERT_TRUE(sim->remove(crate));
  expect_fault(sim->set_open(crate, true), "names nothing");
}

}  // namespace
}  // namespace maniple::test
