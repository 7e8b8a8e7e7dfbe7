#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "base/vec.hpp"
#include "core/test_world.hpp"
#include "maniple/snapshot.hpp"
#include "terrain/nav_query.hpp"

namespace maniple::test {
namespace {

TestLevel islands() { return {.boxes = {slab(-20, -2, -10, 10), slab(2, 20, -10, 10)}}; }

Id shut_door(TestWorld& sim) {
  return *sim->add_obstacle({.volume = {.length = 0.4F, .width = 3, .height = 3}});
}

/// The parameter says whether a squad of six is sent, or a unit.
class Partial : public testing::TestWithParam<bool> {
 protected:
  static Id add(TestWorld& sim, Vec3 at) {
    return GetParam() ? sim.squad({.count = 6, .at = at, .per_row = 3}) : sim.unit(at);
  }

  static void expect_partial_at(TestWorld& sim, Id who, Serial serial, Vec3 place) {
    ASSERT_EQ(sim.finish(serial, 30), "partial");
    const Vec3 reported = sim.ending(serial)->destination;
    EXPECT_LT(distance_3d(reported, place), 0.3F) << testing::PrintToString(reported);
    const std::vector<Vec3> bodies = GetParam() ? sim.soldiers(who) : std::vector{sim.at(who)};
    EXPECT_TRUE(std::ranges::any_of(bodies, [&](Vec3 at) { return distance_3d(at, reported) < 0.2F; }));
  }
};

TEST_P(Partial, AGoalThatCanBeReachedEndsAsArrived) {
  TestWorld sim(two_rooms(2));
  EXPECT_EQ(sim.finish(sim.move(add(sim, {-10, 0, 0}), {.to = {10, 0, 4}, .partial = true}), 20), "arrived");
}

TEST_P(Partial, AGoalOnAnotherIslandEndsAtTheShore) {
  TestWorld sim(islands());
  const Id who = add(sim, {-12, 0, 5});
  const Serial serial = sim.move(who, {.to = {8, 0, -3}, .partial = true});
  sim.run(1);
  EXPECT_NE(sim->explain(who)->text.find("as near as it can get to [8, 0, -3]"), std::string::npos)
      << sim->explain(who)->text;
  expect_partial_at(sim, who, serial, {-2.4F, 0, -3});
}

TEST_P(Partial, AGoalFarOffTheSurfaceEndsAtItsEdge) {
  TestWorld sim(field());
  const Id who = add(sim, {0, 0, 0});
  expect_partial_at(sim, who, sim.move(who, {.to = {900, 0, 4}, .partial = true}), {14.6F, 0, 4});
}

TEST_P(Partial, AGoalOnAFloorWithNoStairsEndsBeneathIt) {
  TestWorld sim({.boxes = {slab(-15, 15, -15, 15), slab(0, 10, -5, 5, 4)}});
  const Id who = add(sim, {-10, 0, 0});
  expect_partial_at(sim, who, sim.move(who, {.to = {5, 4, 1}, .partial = true}), {5, 0, 1});
}

TEST_P(Partial, ADoorThatShutsOnTheWayEndsItAtTheWall) {
  TestWorld sim(two_rooms(2));
  const Id who = add(sim, {-10, 0, 0});
  const Serial serial = sim.move(who, {.to = {10, 0, 4}, .partial = true});
  sim.run(1);
  shut_door(sim);
  expect_partial_at(sim, who, serial, {-0.65F, 0, 4});
}

TEST_P(Partial, ADoorThatOpensAtAnyTimeBeforeTheEndLetsItArrive) {
  for (float opens = 0.5F;; opens += 0.3F) {
    TestWorld sim(two_rooms(2));
    const Id door = shut_door(sim);
    const Serial serial = sim.move(add(sim, {-8, 0, 4}), {.to = {10, 0, 4}, .partial = true});
    if (sim.finish(serial, opens) == "partial") break;
    ASSERT_TRUE(sim->remove(door));
    ASSERT_EQ(sim.finish(serial, 25), "arrived") << opens;
    ASSERT_LT(opens, 10);
  }
}

TEST_P(Partial, MissingWorldIsWaitedFor) {
  TestWorld sim({.boxes = {slab(-30, 30, -5, 5)}});
  const Id who = add(sim, {-20, 0, 0});
  const Region middle = {{-3, -5, -10}, {3, 5, 10}};
  ASSERT_TRUE(sim->unload(middle));
  EXPECT_EQ(sim.finish(sim.move(who, {.to = {20, 0, 0}, .patience = 2, .partial = true}), 5), "timed_out");
  // This goal is off the surface, and the nearest place to it lies beyond the unloaded region.
  const Serial serial = sim.move(who, {.to = {40, 0, 0}, .partial = true});
  sim.run(3);
  EXPECT_EQ(sim.activity(who), Activity::waiting_for_world);
  ASSERT_TRUE(sim->load(middle));
  expect_partial_at(sim, who, serial, {29.6F, 0, 0});
}

TEST_P(Partial, WithoutTheFlagTheGoalIsUnreachable) {
  TestWorld sim(islands());
  EXPECT_EQ(sim.finish(sim.move(add(sim, {-12, 0, 5}), {.to = {8, 0, -3}}), 1), "unreachable");
}

TEST_P(Partial, ItPlaysOnAlikeFromASnapshotOfAnyTick) {
  Level level = islands().level();
  World world({.terrain = &level});
  const Id who =
      GetParam() ? *world.add_squad({.count = 4, .at = {-6, 0, 0}}) : *world.add_unit({.at = {-6, 0, 0}});
  ASSERT_TRUE(world.move(who, {.to = {8, 0, 0}, .partial = true}));
  for (int tick = 0; tick < 90; ++tick) {
    Snapshot snapshot;
    world.snapshot(snapshot);
    World copy({.terrain = &level});
    ASSERT_TRUE(copy.restore(*Snapshot::decode(snapshot.encode())));
    world.step();
    copy.step();
    ASSERT_EQ(copy.hash(), world.hash()) << tick;
  }
}

INSTANTIATE_TEST_SUITE_P(For, Partial, testing::Bool(),
                         [](const auto& test) { return test.param ? "Squad" : "Unit"; });

TEST(PartialMoves, EachHalfOfASquadThatADoorCutsInTwoGoesAsNearAsItCan) {
  TestWorld sim(two_rooms(2));
  const Id squad = sim.squad({.count = 8, .at = {-4, 0, 0}, .formation = Shape::column});
  const Serial serial = sim.move(squad, {.to = {10, 0, 0}, .partial = true});
  const auto through = [&] {
    return std::ranges::count_if(sim.soldiers(squad), [](Vec3 at) { return at.x > 0; });
  };
  while (through() < 4) sim.step();
  shut_door(sim);
  ASSERT_EQ(sim.finish(serial, 30), "partial");
  EXPECT_GT(through(), 0);
  EXPECT_LT(through(), 8);
  for (const Vec3 at : sim.soldiers(squad)) EXPECT_GT(at.x, at.x > 0 ? 6 : -4);
}

TEST(PartialMoves, ADoorThatKeepsSwingingDoesNotEndOneThatIsGettingNearer) {
  TestWorld sim(two_rooms(2));
  const Id door = *sim->add_obstacle({.volume = {.length = 0.2F, .width = 3}});
  const Serial serial = sim.move(sim.unit({-11, 0, 0}, {.speed = 0.2F}), {.to = {8, 0, 0}, .partial = true});
  for (int swing = 0; swing < 30; ++swing) {
    sim.run(1.5F);
    ASSERT_TRUE(sim->set_open(door, swing % 2 == 0));
  }
  EXPECT_EQ(sim.finish(serial, 60), "partial");
}

TEST(PartialMoves, ASquadStopsBeforeTheLinkToAPlaceThatHasNoRoomForIt) {
  for (const bool follows : {false, true}) {
    TestWorld sim({.boxes = {slab(-22, -2, -8, 8), slab(4, 5.6F, -0.8F, 0.8F), slab(10, 14, -2, 2)}});
    ASSERT_TRUE(sim->add_link({.from = {-3, 0, 0}, .to = {4.8F, 0, 0}}));
    const Id squad = sim.squad({.count = 9, .at = {-16, 0, 0}, .per_row = 3});
    const Serial serial = follows ? *sim->follow(squad, {.target = sim.player({12, 0, 0})})
                                  : sim.move(squad, {.to = {12, 0, 0}, .partial = true});
    EXPECT_EQ(sim.finish(serial, 15), follows ? "unfinished" : "partial");
    for (const Vec3 soldier : sim.soldiers(squad)) EXPECT_NEAR(soldier.x, -5, 3) << follows;
  }
}

TEST(PartialMoves, UnitsThatShareOneNearestPlaceAllEndAsPartial) {
  TestWorld sim(islands());
  std::vector<std::pair<Id, Serial>> moves;
  for (const float z : {-6.0F, -3.0F, 0.0F, 3.0F, 6.0F}) {
    const Id unit = sim.unit({-10, 0, z});
    moves.emplace_back(unit, sim.move(unit, {.to = {10 + z, 0, 30}, .partial = true}));
  }
  for (const auto& [unit, serial] : moves) {
    EXPECT_EQ(sim.finish(serial, 40), "partial");
    EXPECT_LT(apart(sim.at(unit), {-2.4F, 0, 9.6F}), 2.5F);
  }
}

TEST(PartialMoves, SquadsThatMoveTogetherLineTheShore) {
  TestWorld sim({.boxes = {slab(-30, -2, -20, 20), slab(2, 40, -20, 20)}});
  const std::vector<Id> squads = {sim.squad({.count = 6, .at = {-20, 0, -5}, .per_row = 3}),
                                  sim.squad({.count = 6, .at = {-20, 0, 5}, .per_row = 3})};
  const std::vector<Serial> serials = *sim->move_together(squads, {.to = {25, 0, 0}, .partial = true});
  for (std::size_t i = 0; i < squads.size(); ++i) {
    ASSERT_EQ(sim.finish(serials[i], 20), "partial");
    EXPECT_LT(apart(sim.ending(serials[i])->destination, {-2.4F, 0, i == 0 ? -5.0F : 5.0F}), 0.3F);
  }
}

/// The distance in m from `to` to the nearest grid point that can be reached from `from`.
float least_miss(const Surface& surface, Vec3 from, Vec3 to, int half) {
  std::vector<Vec3> corners;
  float least = distance_3d(from, to);
  for (int x = -5 * half; x <= 5 * half; ++x) {
    for (int z = -5 * half; z <= 5 * half; ++z) {
      const Vec3 at = {static_cast<float>(x) / 5, 0, static_cast<float>(z) / 5};
      if (distance_3d(at, to) < least && surface.ground(at).found == Answer::yes &&
          surface.find_path(from, at, corners).found == Answer::yes)
        least = distance_3d(at, to);
    }
  }
  return least;
}

TEST(NearestReachable, NoPlaceOfAGridThatCanBeReachedIsNearer) {
  std::mt19937 rng(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same levels in every run.
  const auto within = [&](float half) { return half * (static_cast<float>(rng() % 2000) / 1000 - 1); };
  int out_of_reach = 0;
  for (int round = 0; round < 6; ++round) {
    TestLevel layout = field(14);
    layout.turn = 17 * static_cast<float>(round);
    for (int i = 0; i < 26; ++i) {
      const Vec3 at = {within(13), 0, within(13)};
      layout.boxes.push_back(i % 2 == 0 ? wall(at.x - 5, at.x + 5, at.z, at.z + 0.3F)
                                        : wall(at.x, at.x + 1.5F, at.z - 5, at.z + 5));
    }
    Level level = layout.level();
    const Surface& surface = **level.surface({});
    for (int trial = 0; trial < 12; ++trial) {
      const Place from = surface.locate({within(9), 0, within(9)}, 3);
      const Vec3 to = {within(25), 0, within(25)};
      if (from.found != Answer::yes) continue;
      NavQuery nav;
      const Place nearest = nav.nearest_reachable(surface, from.at, to);
      std::vector<Vec3> corners;
      ASSERT_EQ(nearest.found, Answer::yes);
      EXPECT_EQ(surface.find_path(from.at, nearest.at, corners).found, Answer::yes);
      EXPECT_LT(distance_3d(nearest.at, to), least_miss(surface, from.at, to, 20) + 0.08F)
          << testing::PrintToString(std::array{from.at, to, nearest.at}) << " in round " << round;
      EXPECT_GT(nav.take_work(), 0);
      out_of_reach += distance_3d(nearest.at, to) > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(out_of_reach, 30);
}

}  // namespace
}  // namespace maniple::test
