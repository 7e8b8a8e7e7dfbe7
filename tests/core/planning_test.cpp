// How a world shares its path budget, and plans paths that are too long to refine or search in one tick.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/vec.hpp"
#include "core/rollback_check.hpp"
#include "core/test_world.hpp"
#include "world/step/path_budget.hpp"

namespace maniple::test {
namespace {

/// A wall along x = 0, open at its north end, with room for crowds on both sides.
TestLevel divided(float half) {
  return {.boxes = {slab(-half, half, -half, half), wall(-0.5F, 0.5F, -half, half - 10)}, .cell = 0.4F};
}

/// Places 2 m apart, in rows of 20 that go south from a corner and away from the wall.
Vec3 place_in_crowd(Vec3 corner, int number) {
  const int row = number / 20;
  return {corner.x + static_cast<float>(corner.x < 0 ? -2 * row : 2 * row), 0,
          corner.z - 2 * static_cast<float>(number % 20)};
}

class Planning : public testing::Test {
 protected:
  void send_crowd(World& world, int count, bool to_one_goal = false) {
    for (int i = 0; i < count; ++i) {
      crowd.push_back(*world.add_unit({.at = place_in_crowd({-40, 0, -40}, i)}));
      ASSERT_TRUE(
          world.move(crowd.back(), {.to = place_in_crowd({40, 0, -40}, to_one_goal ? 0 : i * 7 % count)}));
    }
  }

  static bool waits(const World& world, Id id) { return world.explain(id)->activity == Activity::planning; }
  std::ptrdiff_t waiting(const World& world) const {
    return std::ranges::count_if(crowd, [&](Id id) { return waits(world, id); });
  }

  Level level = divided(150).level();
  std::vector<Id> crowd;
};

TEST_F(Planning, AShortOrderDoesNotWaitBehindLongOnes) {
  World world({.terrain = &level, .path_budget = 2000});
  const Id unit = *world.add_unit({.at = {-3, 0, 135}});
  const Id changer = *world.add_unit({.at = {-3, 0, 130}});
  const Id squad = *world.add_squad({.count = 6, .at = {-12, 0, 120}});
  send_crowd(world, 600);
  ASSERT_TRUE(world.move(changer, {.to = {140, 0, -140}}));
  for (int i = 0; i < 10; ++i) {
    const Id other = *world.add_squad({.count = 20, .at = {-100, 0, 10 * static_cast<float>(i)}});
    ASSERT_TRUE(world.move(other, {.to = {100, 0, 10 * static_cast<float>(i)}}));
  }
  world.step();
  ASSERT_TRUE(waits(world, changer));
  // Each must go round the end of the wall.
  ASSERT_TRUE(world.move(unit, {.to = {3, 0, 135}}));
  ASSERT_TRUE(world.move(changer, {.to = {3, 0, 130}}));
  ASSERT_TRUE(world.move(squad, {.to = {12, 0, 120}}));
  world.step();
  EXPECT_FALSE(waits(world, unit));
  EXPECT_FALSE(waits(world, changer));
  EXPECT_FALSE(waits(world, squad));
  EXPECT_GT(waiting(world), 500);
}

TEST_F(Planning, AShortOrderDoesNotWaitBehindGoalsThatOnlyLookNear) {
  World world({.terrain = &level, .path_budget = 8000});
  const Id unit = *world.add_unit({.at = {-3, 0, 138}});
  const Id squad = *world.add_squad({.count = 4, .at = {-40, 0, 140}});
  for (int i = 0; i < 400; ++i) {
    const Vec3 at = place_in_crowd({-3, 0, -100}, i % 100) + Vec2{0, 0.45F * static_cast<float>(i - i % 100)};
    crowd.push_back(*world.add_unit({.at = at}));
    ASSERT_TRUE(world.move(crowd.back(), {.to = {-at.x, 0, at.z}}));
  }
  for (int i = 0; i < 40; ++i) {
    const float z = 6 * static_cast<float>(i) - 140;
    ASSERT_TRUE(world.move(*world.add_squad({.count = 4, .at = {-17, 0, z}}), {.to = {17, 0, z}}));
  }
  world.step();
  ASSERT_TRUE(world.move(unit, {.to = {3, 0, 138}}));
  ASSERT_TRUE(world.move(squad, {.to = {-38, 0, 140}}));
  world.step();
  world.step();
  EXPECT_FALSE(waits(world, unit));
  EXPECT_FALSE(waits(world, squad));
  EXPECT_GT(waiting(world), 300);
}

TEST(PathBudgets, GrowWithALargeWorld) {
  EXPECT_EQ(PathBudget(20000, 1000).for_tick({}), 20000U);
  EXPECT_EQ(PathBudget(20000, 10000).for_tick({}), 20000U);
  EXPECT_EQ(PathBudget(20000, 100000).for_tick({}), 200000U);
}

TEST(PathBudgets, StartLowInASmallWorldAndLeaveNoWorkOverEightTicksLate) {
  const PathBudget budget(20000, 1);
  PathQueue queue;
  EXPECT_EQ(budget.for_tick(queue), 1000U);
  queue.backlog(Backlog::far).waiting.emplace_back();
  std::uint64_t done = 0;
  for (std::uint64_t tick = 1; tick <= 30; ++tick) {
    EXPECT_LE(budget.for_tick(queue), 20000U);
    done += budget.for_tick(queue);
    EXPECT_GE(done + 8 * budget.full(), tick * budget.full());
    budget.adapt(queue);
  }
  queue.backlog(Backlog::far).waiting.clear();
  for (int tick = 0; tick < 15; ++tick) budget.adapt(queue);
  EXPECT_EQ(budget.for_tick(queue), 1000U);
}

TEST_F(Planning, AStraightWalkNeedsNoBudget) {
  World world({.terrain = &level, .path_budget = 1});
  for (int i = 0; i < 100; ++i) {
    crowd.push_back(*world.add_unit({.at = place_in_crowd({-40, 0, -40}, i)}));
    ASSERT_TRUE(world.move(crowd.back(), {.to = place_in_crowd({-40, 0, 90}, i)}));
  }
  world.step();
  EXPECT_EQ(waiting(world), 0);
}

TEST_F(Planning, ACrowdWithOneGoalSetsOffSoonerThanOneWithMany) {
  const auto ticks_to_set_off = [&](bool to_one_goal) {
    World world({.terrain = &level, .path_budget = 10000});
    crowd.clear();
    send_crowd(world, 600, to_one_goal);
    while (waiting(world) > 0) world.step();
    return world.tick();
  };
  EXPECT_LT(2 * ticks_to_set_off(true), ticks_to_set_off(false));
}

TEST_F(Planning, ACrowdThatStartsOnProvisionalPathsEndsUpOnTheShortest) {
  World world({.terrain = &level});
  // The units are too far apart to meet.
  std::vector<Vec3> starts;
  for (int i = 0; i < 100; ++i) {
    const int row = i / 10;
    starts.push_back({-140 + 13 * static_cast<float>(i % 10), 0, -140 + 21 * static_cast<float>(row)});
    crowd.push_back(*world.add_unit({.at = starts.back()}));
    ASSERT_TRUE(world.move(crowd.back(), {.to = {-starts.back().x, 0, starts.back().z}}));
  }
  std::vector<float> walked(crowd.size());
  std::vector<Vec3> places = starts;
  std::size_t arrived = 0;
  while (arrived < crowd.size() && world.tick() < 9000) {
    world.step();
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      const Vec3 at = world.body(crowd[i])->position;
      walked[i] += apart(std::exchange(places[i], at), at);
    }
    arrived += std::ranges::count_if(world.events(), [](const Event& event) {
      return event.kind == EventKind::move_ended && event.result == Outcome::arrived;
    });
  }
  EXPECT_EQ(arrived, crowd.size());
  for (std::size_t i = 0; i < crowd.size(); ++i)
    EXPECT_LT(walked[i], 1.03F * 2 * apart(starts[i], {0, 0, 140.5F})) << i;
}

TEST_F(Planning, EveryRoamerGetsItsTurnAmongOrdersAndFollowers) {
  World world({.terrain = &level, .path_budget = 1500});
  const Id player = *world.add_player({.at = {100, 0, -100}});
  ASSERT_TRUE(world.walk(player, {100, 0, 140}));
  for (int i = 0; i < 100; ++i)
    ASSERT_TRUE(world.follow(*world.add_unit({.at = place_in_crowd({-100, 0, 100}, i)}), {.target = player}));
  constexpr std::size_t kRoamers = 400;
  for (std::size_t i = 0; i < kRoamers; ++i) {
    const std::size_t row = i / 20;
    const Vec3 at = {10 + 4 * static_cast<float>(i % 20), 0, 4 * static_cast<float>(row)};
    ASSERT_TRUE(
        world.add_unit({.at = at, .profile = {.operation = Operation::roaming, .roam_weight = 1000}}));
  }
  send_crowd(world, 200);
  std::set<std::uint32_t> roamed;
  while (roamed.size() < kRoamers && world.tick() < 1800) {
    for (const Id id : crowd) world.move(id, {.to = {140, 0, static_cast<float>(id.index % 100)}});
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::move_started && event.purpose == Purpose::roam)
        roamed.insert(event.who.index);
    }
  }
  EXPECT_EQ(roamed.size(), kRoamers);
}

TEST(SquadsSlots, OneThatIsWalledInOnTheWayIsReplaced) {
  TestWorld sim(field(40));
  const Id squad = sim.squad({.count = 3, .at = {-30, 0, 0}, .per_row = 3, .spacing = 6});
  // A loose squad keeps its slots through a change of scenery, whereas a block plans again.
  ASSERT_TRUE(sim->add_link({.from = {-25, 0, 0}, .to = {10, 0, 0}, .speed = 20}));
  ASSERT_TRUE(sim->add_obstacle({.volume = {.length = 1, .width = 80}}));
  const Serial serial = *sim->move(squad, {.to = {25, 0, 0}, .facing = kEast});
  sim.run(0.5F);
  for (const float side : {-1.5F, 1.5F}) {
    ASSERT_TRUE(sim->add_obstacle({.volume = {.at = {25 + side, 0, 6}, .length = 0.2F, .width = 3.2F}}));
    ASSERT_TRUE(sim->add_obstacle({.volume = {.at = {25, 0, 6 + side}, .length = 3.2F, .width = 0.2F}}));
  }
  EXPECT_EQ(sim.finish(serial, 40), "arrived");
}

TEST(LongRoutes, AreWalkedWithoutAPauseBetweenStretches) {
  TestWorld sim(divided(150));
  const Id unit = sim.unit({-100, 0, -140}, {.speed = 3.5F});
  const Serial serial = sim.move(unit, {.to = {100, 0, -140}});
  sim.run(1);
  for (int tick = 0; tick < 160 * 30; ++tick) {
    sim.step();
    if (sim.at(unit).z < 135) {
      ASSERT_GT(sim.speed(unit), 3.4F) << tick;
    }
  }
  EXPECT_EQ(sim.finish(serial, 20), "arrived");
  EXPECT_LT(sim.walked(unit), 1.015F * 2 * apart({-100, 0, -140}, {0, 0, 140.5F}));
}

TEST(LongRoutes, NoticeADoorThatShutsFarAhead) {
  TestWorld sim(divided(150));
  const Id unit = sim.unit({-100, 0, -140});
  const Serial serial = sim.move(unit, {.to = {100, 0, -140}});
  sim.run(1);
  ASSERT_TRUE(sim->add_obstacle({.volume = {.at = {0, 0, 145}, .length = 1, .width = 11}}));
  EXPECT_EQ(sim.finish(serial, 0.2F), "unreachable");
}

/// The path round a wall of 1.5 km needs a search of most of the level.
class LongSearches : public testing::Test {
 protected:
  LongSearches() {
    EXPECT_TRUE(world.add_obstacle({.volume = {.at = {0, 0, -20}, .length = 1, .width = 1560}}));
  }

  Id send(Vec3 from, Vec3 to = {30, 0, -760}) {
    const Id unit = *world.add_unit({.at = from});
    EXPECT_TRUE(world.move(unit, {.to = to}));
    return unit;
  }

  /// Steps until the unit or squad has its path, and returns the ticks that this took.
  template <class Action>
  int wait_for(Id id, const Action& each_tick) {
    int ticks = 0;
    for (; ticks < 1000 && world.explain(id)->activity == Activity::planning; ++ticks) {
      each_tick();
      world.step();
    }
    return ticks;
  }

  Level level = field(800).level();
  WorldDef def = {.terrain = &level, .path_budget = 1000};
  World world{def};
};

TEST_F(LongSearches, AreSpreadOverTicksWhileOthersAreServed) {
  const Id unit = send({-30, 0, -760});
  for (int tick = 0; tick < 3; ++tick) world.step();
  EXPECT_EQ(wait_for(send({-3, 0, 755}, {3, 0, 755}), [] {}), 1);
  const int ticks = wait_for(unit, [] {});
  EXPECT_GT(ticks, 5);
  EXPECT_LT(ticks, 60);
  for (int tick = 0; tick < 60; ++tick) world.step();
  EXPECT_GT(world.body(unit)->position.z, -755);
}

TEST_F(LongSearches, ServeASquad) {
  const Id squad = *world.add_squad({.count = 6, .at = {-30, 0, -760}});
  ASSERT_TRUE(world.move(squad, {.to = {30, 0, -760}}));
  const int ticks = wait_for(squad, [] {});
  EXPECT_GT(ticks, 5);
  EXPECT_LT(ticks, 60);
  for (int tick = 0; tick < 150; ++tick) world.step();
  EXPECT_GT(world.body(world.squad(squad)->soldiers[0])->position.z, -755);
}

TEST_F(LongSearches, EndThoughADoorKeepsSwinging) {
  const Id door = *world.add_obstacle({.volume = {.at = {300, 0, 0}}});
  const Id unit = send({-30, 0, -760});
  EXPECT_LT(wait_for(unit, [&] { world.set_open(door, world.tick() % 2 == 0); }), 60);
}

TEST_F(LongSearches, ServeAllWhoWaitForOneGoal) {
  std::vector<Id> units;
  units.reserve(20);
  for (int i = 0; i < 20; ++i) units.push_back(send({-300 - 10 * static_cast<float>(i), 0, -760}));
  int ticks = 0;
  for (const Id unit : units) ticks += wait_for(unit, [] {});
  EXPECT_LT(ticks, 130);
}

TEST_F(LongSearches, ForOneGoalDoNotLeadThoseBoundForAnotherAstray) {
  for (int i = 0; i < 3; ++i) send({-30 - 10 * static_cast<float>(i), 0, -760});
  for (int tick = 0; tick < 10; ++tick) world.step();
  const Vec3 start = {-90, 0, -760};
  const Vec3 goal = {500, 0, -760};
  const Id unit = *world.add_unit({.at = start, .profile = {.speed = 40}});
  ASSERT_TRUE(world.move(unit, {.to = goal}));
  float walked = 0;
  for (Vec3 at = start; apart(at, goal) > 1 && world.tick() < 6000;) {
    world.step();
    const Vec3 next = world.body(unit)->position;
    walked += apart(std::exchange(at, next), next);
  }
  EXPECT_NEAR(walked, apart(start, {0, 0, 760}) + apart({0, 0, 760}, goal), 40);
}

TEST_F(LongSearches, PlayOnAlikeFromASnapshotInTheMiddle) {
  for (int i = 0; i < 3; ++i) send({-30 - 10 * static_cast<float>(i), 0, -760});
  send({-30, 0, -700}, {60, 0, -700});
  const Id door = *world.add_obstacle({.volume = {.at = {300, 0, 0}}});
  const Script swing = [&](World& played) {
    if (played.tick() == 30) played.set_open(door, true);
  };
  expect_exact_rollbacks(world, def, swing, 11, 100);
}

}  // namespace
}  // namespace maniple::test
