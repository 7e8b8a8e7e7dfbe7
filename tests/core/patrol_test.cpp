#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "core/guard_profiles.hpp"
#include "core/recording_draw.hpp"
#include "core/rollback_check.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

PatrolDef square_patrol() { return {{{{-5, 0, -5}}, {{5, 0, -5}}, {{5, 0, 5}}, {{-5, 0, 5}}}}; }

Id add_patroller(TestWorld& sim, const PatrolDef& patrol, Vec3 at = {-5, 0, -5},
                 const Profile& profile = kWatchman) {
  const Id unit = sim.unit(at, profile);
  EXPECT_TRUE(sim->set_patrol(unit, patrol));
  return unit;
}

/// The points that the unit has come near, in turn, by its track alone.
std::vector<int> points_passed(const TestWorld& sim, Id unit, const PatrolDef& patrol) {
  std::vector<int> passed;
  for (const Vec3 at : sim.track(unit)) {
    for (int point = 0; point < std::ssize(patrol.points); ++point) {
      if (apart(at, patrol.points[point].at) < 0.6F && (passed.empty() || passed.back() != point))
        passed.push_back(point);
    }
  }
  return passed;
}

TEST(Patrol, ALoopIsWalkedRoundAndRoundAtRoamSpeedWithoutAStop) {
  TestWorld sim(field());
  const Id unit = add_patroller(sim, square_patrol());
  sim.run(1);
  while (sim.seconds() < 29) {
    sim.step();
    ASSERT_GT(sim.speed(unit), 1);
    ASSERT_LT(sim.speed(unit), 2.21F);
  }
  EXPECT_THAT(points_passed(sim, unit, square_patrol()), ElementsAre(0, 1, 2, 3, 0, 1, 2));
  EXPECT_EQ(sim.events_of(EventKind::patrol_point_reached).size(), 6U);
  EXPECT_EQ(sim->unit(unit)->patrol_point, 3);
  EXPECT_THAT(sim->explain(unit)->text, HasSubstr("patrolling, and its next point is number 3"));
}

TEST(Patrol, ToAndFroTurnsBackAtEachEndFromAnyStart) {
  TestWorld sim(field());
  PatrolDef patrol = square_patrol();
  patrol.mode = PatrolMode::to_and_fro;
  patrol.start = 2;
  const Id unit = add_patroller(sim, patrol, {4, 0, 4});
  sim.run(29);
  EXPECT_THAT(points_passed(sim, unit, patrol), ElementsAre(2, 3, 2, 1, 0, 1, 2));
}

TEST(Patrol, AUnitStandsAndFacesAsItsPointSays) {
  TestWorld sim(field());
  PatrolDef patrol = square_patrol();
  patrol.points[1] = {{5, 0, -5}, 3, {0, 0, -2}};
  const Id unit = add_patroller(sim, patrol);
  sim.run(0.2F);
  ASSERT_EQ(sim.finish(sim->explain(unit)->serial, 6), "arrived");
  EXPECT_EQ(sim.motion_over(2.9F), 0);
  EXPECT_NEAR(sim->body(unit)->facing.z, -1, 0.01F);
  EXPECT_GT(sim.motion_over(0.6F), 0.3F);
}

TEST(Patrol, OnePointIsAPostThatAUnitComesBackTo) {
  TestWorld sim(field());
  const Id unit = add_patroller(sim, {{{{0, 0, 0}, 0, kWest}}});
  sim.run(20);
  EXPECT_EQ(sim.events_of(EventKind::move_started).size(), 1U);
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {6, 0, 0}}), 4), "arrived");
  sim.run(5);
  EXPECT_LT(apart(sim.at(unit), {}), 0.13F);
  EXPECT_NEAR(sim->body(unit)->facing.x, -1, 0.01F);
}

TEST(Patrol, ItGoesOnToTheSamePointAfterEachKindOfInterruption) {
  for (const std::string what : {"order", "stop", "summons", "sight", "noise", "grace", "teleport", "save"}) {
    TestWorld sim(field(20));
    Profile profile = kWatchman;
    profile.sight_range = 4;
    const Id unit = *sim->add_unit({.at = {-5, 0, -5}, .profile = profile, .identity = "guard"});
    ASSERT_TRUE(sim->set_patrol(unit, square_patrol()));
    sim.run(6);
    const Serial leg = sim->explain(unit)->serial;
    Id other;
    if (what == "order") sim.move(unit, {.to = {-10, 0, 0}});
    if (what == "stop") sim->stop(unit);
    if (what == "summons") sim->reserve(other = *sim->add_group(), {});
    if (what == "sight") other = sim.player({6, 0, 1});
    if (what == "noise") sim->noise({{10, 0, 0}});
    if (what == "grace") sim->set_grace(2);
    if (what == "teleport") sim->teleport(unit, {-9, 0, 0});
    if (what == "save") sim->load_save(sim->save());
    sim.run(1);
    EXPECT_EQ(sim.ending(leg).has_value(), what != "save") << what;
    if (other) sim->remove(other);
    sim.run(35);
    std::vector<Vec3> reached;
    for (const Event& event : sim.events_of(EventKind::patrol_point_reached))
      reached.push_back(event.destination);
    reached.resize(3);
    EXPECT_THAT(reached, ElementsAre(Vec3{5, 0, -5}, Vec3{5, 0, 5}, Vec3{-5, 0, 5})) << what;
  }
}

TEST(Patrol, APointOutOfReachIsSkippedUntilThereIsAWay) {
  TestWorld sim(two_rooms(2));
  const Id door = *sim->add_obstacle({.volume = {.length = 0.3F, .width = 2.2F}});
  const PatrolDef patrol = {{{{-5, 0, -3}}, {{4, 0, 0}}, {{500, 0, 0}}, {{-5, 0, 3}}}};
  const Id unit = add_patroller(sim, patrol, {-5, 0, -3});
  sim.run(7);
  EXPECT_THAT(points_passed(sim, unit, patrol), ElementsAre(0, 3, 0));
  ASSERT_TRUE(sim->set_open(door, true));
  sim.run(10);
  EXPECT_THAT(points_passed(sim, unit, patrol), ElementsAre(0, 3, 0, 3, 0, 1));
}

TEST(Patrol, AUnitThatCanReachNoPointTriesOnlyNowAndThen) {
  TestWorld sim(field());
  const Id unit = add_patroller(sim, {{{{100, 0, 0}}, {{200, 0, 0}}}});
  sim.run(29);
  EXPECT_EQ(sim.walked(unit), 0);
  EXPECT_EQ(sim.events_of(EventKind::move_started).size(), 20U);
}

TEST(Patrol, ABodyOnAPointDoesNotHoldItUp) {
  for (const float pause : {0.0F, 1.0F}) {
    TestWorld sim(field());
    sim.unit({5, 0, -5}, {.operation = Operation::stationary});
    PatrolDef patrol = square_patrol();
    patrol.points[1].pause = pause;
    const Id unit = add_patroller(sim, patrol);
    sim.run(11 + pause);
    EXPECT_THAT(points_passed(sim, unit, patrol), ElementsAre(0, 2)) << pause;
  }
}

TEST(Patrol, ItReplacesOtherPastimesUntilItIsCleared) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0}, {.operation = Operation::roaming});
  sim.run(10);
  ASSERT_TRUE(sim->set_patrol(unit, square_patrol()));
  for (int second = 0; second < 20; ++second) {
    sim.run(1);
    ASSERT_EQ(sim->unit(unit)->pastime, Pastime::patrolling);
  }
  RecordingDraw draw;
  sim->draw(draw);
  EXPECT_THAT(draw.layers["patrols"], testing::Contains(Vec3{5, 0, 5}));
  const Serial leg = sim->explain(unit)->serial;
  ASSERT_TRUE(sim->set_patrol(unit, {}));
  EXPECT_EQ(sim.finish(leg, 0.1F), "cancelled");
  EXPECT_EQ(sim->unit(unit)->patrol_point, -1);
  sim.run(20);
  EXPECT_NE(sim.events_of(EventKind::move_started).back().purpose, Purpose::patrol);
}

TEST(Patrol, ACommandedUnitKeepsItsPatrolForLaterAndSaysSo) {
  TestWorld sim(field());
  const Id unit = add_patroller(sim, square_patrol(), {}, {.operation = Operation::commanded});
  EXPECT_EQ(sim.motion_over(3), 0);
  EXPECT_THAT(sim->explain(unit)->text, HasSubstr("a commanded unit does not walk"));
  ASSERT_TRUE(sim->set_conduct(unit, {}));
  EXPECT_GT(sim.motion_over(3), 5);
}

TEST(Patrol, AWrongOneIsRefusedWithItsPlaceAndTheOldOneStays) {
  TestWorld sim(field());
  const Id unit = add_patroller(sim, square_patrol());
  const std::uint64_t hash = sim->hash();
  const auto error_of = [&](const PatrolDef& def) { return sim->set_patrol(unit, def).error().message; };
  EXPECT_THAT(error_of({{{}, {{kNan, 0, 0}}}}), HasSubstr("points[1]"));
  EXPECT_THAT(error_of({{{{}, -1}}}), HasSubstr("pause"));
  EXPECT_THAT(error_of({{{{}, 0, {0, 1, 0}}}}), HasSubstr("facing"));
  EXPECT_THAT(error_of({{{}, {}}, PatrolMode::loop, 2}), HasSubstr("start"));
  EXPECT_THAT(error_of({std::vector<PatrolPoint>(1001)}), HasSubstr("points"));
  EXPECT_EQ(sim->hash(), hash);
  EXPECT_FALSE(sim->set_patrol(sim.player({0, 0, 0}), square_patrol()));
}

TEST(Patrol, PatrolsNoisesAndSuspicionPlayTheSameAfterARollback) {
  Level level = two_rooms(2).level();
  const WorldDef def = {.terrain = &level, .path_budget = 100};
  World world(def);
  const Id door = *world.add_obstacle({.volume = {.length = 0.3F, .width = 2.2F}});
  const Id player = *world.add_player({.at = {8, 0, 0}});
  Profile profile = kWatchman;
  profile.notice_time = 3;
  std::vector<Id> units;
  for (const float z : {-6.0F, -3.0F, 3.0F, 6.0F})
    units.push_back(*world.add_unit({.at = {-4, 0, z}, .profile = profile}));
  const Script script = [&](World& played) {
    const std::uint64_t tick = played.tick();
    if (tick == 5) played.set_patrol(units[0], {{{{-8, 0, -5}, 1, kEast}, {{-3, 0, 5}}}});
    if (tick % 130 == 19) played.noise({{2, 0, 1}, 30});
    if (tick == 150) played.set_open(door, true);
    if (tick == 170) played.set_height(player, 1);
    if (tick == 190) played.set_visibility(player, 0.5F);
    if (tick == 199) played.damage(units[3], 1, player);
  };
  expect_exact_rollbacks(world, def, script, 20, 400);
}

}  // namespace
}  // namespace maniple::test
