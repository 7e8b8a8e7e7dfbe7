// The indexes that stand in for scans, each against the scan that it replaces.
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <tuple>

#include "base/reverse_index.hpp"
#include "base/watch_list.hpp"
#include "core/test_world.hpp"
#include "geometry/r_tree.hpp"
#include "maniple/snapshot.hpp"

namespace maniple::test {
namespace {

class Indexes : public testing::Test {
 protected:
  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }
  /// In quarters of a metre, so that distances tie.
  Vec3 point_within(std::uint32_t half) {
    const auto coordinate = [&] {
      return static_cast<float>(below(std::size_t{8} * half)) / 4 - static_cast<float>(half);
    };
    return {coordinate(), 0, coordinate()};
  }
  Region box_within(std::uint32_t half) {
    const Vec3 at = point_within(half);
    return grown({at, at}, static_cast<float>(below(below(50) == 0 ? half : 5)), 0, 0);
  }

  std::vector<Region> fill(RTree& tree, std::uint32_t count, std::uint32_t half) {
    std::vector<Region> boxes;
    tree.clear();
    for (std::uint32_t key = 0; key < count; ++key)
      tree.add(key, boxes.emplace_back(box_within(half)), label_of(key));
    tree.build();
    for (std::uint32_t key = 0; key < count; key += 7) {
      const Vec3 to = point_within(half);
      boxes[key] = bounds_of(std::array{boxes[key].min, boxes[key].max, to});
      tree.grow(key, {to, to});
    }
    return boxes;
  }
  static RTree::Label label_of(std::uint32_t key) { return key % 20 == 0 ? 2 : 1; }

  /// Adds, removes, teleports or reports one body, or now and then a squad.
  void change_something(World& world) {
    const Id body = world.ids()[below(world.ids().size())];
    const Vec3 to = point_within(50);
    switch (below(6)) {
      case 0: ASSERT_TRUE(world.add_unit({.at = to})); break;
      case 1: ASSERT_TRUE(world.remove(body)); break;
      case 2: ASSERT_TRUE(world.teleport(body, to)); break;
      case 3: ASSERT_TRUE(world.set_mover(body, Mover::host_collides) && world.report(body, to)); break;
      case 4: ASSERT_TRUE(world.add_squad({.count = 3, .at = to})); break;
      default:
        for (const Id squad : world.all(Kind::squad))
          ASSERT_TRUE(below(3) == 0 ? world.remove(squad) : world.teleport(squad, point_within(50)));
    }
  }

 private:
  std::mt19937 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same numbers in every run.
};

std::vector<Id> scan_within(const World& world, Vec3 point, float radius) {
  std::vector<std::tuple<float, std::uint32_t, std::uint32_t>> near;
  for (std::size_t row = 0; row < world.ids().size(); ++row) {
    const Vec3 at = world.positions()[row];
    const float squared = length_squared(offset_xz(point, at)) + square(at.y - point.y);
    if (squared <= square(radius))
      near.emplace_back(squared, world.ids()[row].index, world.ids()[row].generation);
  }
  std::ranges::sort(near);
  std::vector<Id> ids;
  ids.reserve(near.size());
  for (const auto& [squared, index, generation] : near) ids.push_back({index, generation});
  return ids;
}

TEST_F(Indexes, AnRTreeFindsEachBoxThatTouchesAnotherOnce) {
  RTree tree;
  for (const std::uint32_t count : {600U, 0U, 1U, 8U, 9U, 64U, 65U}) {
    const std::vector<Region> boxes = fill(tree, count, 100);
    for (int search = 0; search < 60; ++search) {
      const Region box = box_within(110);
      const auto skipped = static_cast<RTree::Label>(search % 3);
      std::vector<std::uint32_t> expected;
      for (std::uint32_t key = 0; key < count; ++key) {
        if (overlaps(box, boxes[key]) && label_of(key) != skipped) expected.push_back(key);
      }
      std::vector<std::uint32_t> found;
      tree.for_each_touching(box, [&](std::uint32_t key) { found.push_back(key); }, skipped);
      std::ranges::sort(found);
      ASSERT_EQ(found, expected) << count;
    }
  }
}

TEST_F(Indexes, AnRTreeFindsTheNearestBoxAndLooksAtFewOthers) {
  RTree tree;
  const std::vector<Region> boxes = fill(tree, 2000, 30000);
  std::size_t looked_at = 0;
  for (int search = 0; search < 100; ++search) {
    const Vec3 point = point_within(32000);
    float expected = std::numeric_limits<float>::max();
    float nearest = expected;
    for (std::uint32_t key = 0; key < boxes.size(); ++key) {
      if (label_of(key) != 1) expected = std::min(expected, gap_to(boxes[key], point));
    }
    const auto look_at = [&](std::uint32_t key) {
      ++looked_at;
      return nearest = std::min(nearest, gap_to(boxes[key], point));
    };
    tree.search_near(point, nearest, look_at, 1);
    ASSERT_EQ(nearest, expected);
  }
  EXPECT_LT(looked_at, 1000U);
}

TEST_F(Indexes, AWatchListVisitsASlotUntilItNeedsNoMoreWork) {
  Pool<int> work;
  WatchList list;
  const auto sweep = [&] {
    std::vector<std::uint32_t> visited;
    list.sweep(work, [&](Id id) {
      visited.push_back(id.index);
      return --work[id] > 0;
    });
    return visited;
  };
  for (int slot = 0; slot < 200; ++slot) work.add(slot % 64 == 63 ? 2 : 1);
  EXPECT_EQ(sweep().size(), 200U) << "a new list watches every slot";
  work.remove({127, 1});
  list.watch({64, 1});
  EXPECT_THAT(sweep(), testing::ElementsAre(63, 64, 191));
  EXPECT_THAT(sweep(), testing::IsEmpty());
}

TEST_F(Indexes, AReverseIndexFollowsItsPool) {
  struct Item {
    Id key;
  };
  Pool<Item> pool;
  ReverseIndex index;
  std::vector<Id> slots;
  for (int turn = 0; turn < 600; ++turn) {
    const Id key = {below(5), below(3)};
    index.add(key, slots.emplace_back(pool.add({key})));
    if (below(3) > 0) {
      std::swap(slots[below(slots.size())], slots.back());
      index.remove(pool[slots.back()].key, slots.back());
      pool.remove(slots.back());
      slots.pop_back();
    }
    if (turn < 50 || !key) continue;
    std::vector<Id> expected;
    std::ranges::copy_if(slots, std::back_inserter(expected), [&](Id slot) { return pool[slot].key == key; });
    std::vector<Id> found;
    index.find(pool, &Item::key, key, found);
    ASSERT_THAT(found, testing::UnorderedElementsAreArray(expected));
  }
}

TEST_F(Indexes, BodiesWithinAgreesWithAScanWhateverComesBetweenTheSearches) {
  Level level = field(60).level();
  World world({.terrain = &level});
  for (int unit = 0; unit < 300; ++unit) ASSERT_TRUE(world.add_unit({.at = point_within(50)}));
  ASSERT_TRUE(world.add_unit({.profile = {.radius = 5}}));
  Snapshot start;
  world.snapshot(start);
  constexpr std::array kRadii = {0.0F, 2.0F, 5.0F, 20.0F, 51.0F, 90.0F, 1e30F};
  for (int turn = 1; turn <= 1500; ++turn) {
    if (turn % 2 == 0) change_something(world);
    if (turn % 300 == 0) world.step();
    ASSERT_TRUE(turn != 1000 || world.restore(start));
    const Vec3 point = turn % 3 == 0 ? world.positions()[below(world.ids().size())] : point_within(110);
    const float radius = kRadii[below(kRadii.size())];
    ASSERT_EQ(world.bodies_within(point, radius), scan_within(world, point, radius)) << turn;
  }
  EXPECT_THAT(world.bodies_within({kNan, 0, 0}, 5), testing::IsEmpty());
}

TEST_F(Indexes, ABrainAmongManyTeamsTurnsOnItsNearestEnemy) {
  Level level = field(60).level();
  World world({.terrain = &level});
  std::vector<Id> squads;
  for (int squad = 0; squad < 100; ++squad) {
    const Tactics tactics = {.team = squad % 10 == 0 ? 2 + squad % 3 : 1, .engage_range = 0};
    squads.push_back(*world.add_squad({.count = 1, .at = point_within(55), .tactics = tactics}));
  }
  Snapshot start;
  world.snapshot(start);
  for (const Id squad : std::span(squads).first(31)) {
    ASSERT_TRUE(world.restore(start));
    const int team = world.tactics(squad)->team;
    const Id nearest = std::ranges::min(squads, {}, [&](Id other) {
      return std::pair(world.tactics(other)->team == team,
                       apart(world.squad(squad)->anchor, world.squad(other)->anchor));
    });
    ASSERT_TRUE(world.set_tactics(squad, {.team = team, .brain = true}));
    Id chosen;
    for (int tick = 0; tick < 6; ++tick) {
      world.step();
      const auto decision = std::ranges::find(world.events(), EventKind::squad_state, &Event::kind);
      if (decision != world.events().end()) chosen = decision->target;
    }
    EXPECT_EQ(chosen, nearest);
  }
}

TEST_F(Indexes, ARemovalEndsTheFollowsOfThatBodyAloneAndAgainAfterARestore) {
  TestWorld sim(field());
  ASSERT_TRUE(sim->remove(sim.unit({9, 0, 9})));
  const Id squad = sim.squad({.count = 2});
  const std::vector<Id> soldiers = sim->squad(squad)->soldiers;
  const std::array followers = {sim.unit({-9, 0, 0}), sim.unit({-9, 0, 3}), sim.unit({-9, 0, 6})};
  ASSERT_TRUE(sim->follow(followers[0], {.target = soldiers[1]}));
  ASSERT_TRUE(sim->follow(followers[1], {.target = soldiers[1]}));
  ASSERT_TRUE(sim->follow(followers[1], {.target = followers[0]}));
  ASSERT_TRUE(sim->follow(followers[2], {.target = soldiers[0]}));
  sim.step();
  Snapshot before;
  sim->snapshot(before);
  for (const Snapshot& snapshot : {before, *Snapshot::decode(before.encode()), before}) {
    ASSERT_TRUE(sim->restore(snapshot));
    ASSERT_TRUE(sim->remove(squad));
    sim->step();
    std::vector<Id> lost;
    for (const Event& event : sim->events()) {
      if (event.kind == EventKind::move_ended && event.result == Outcome::target_lost)
        lost.push_back(event.who);
    }
    EXPECT_THAT(lost, testing::ElementsAre(followers[0], followers[2]));
  }
}

TEST_F(Indexes, WhenManyOfAGroupDieItKeepsTheRestInOrderAndTheDeadKeepTheirUserData) {
  Level level = field(60).level();
  World world({.terrain = &level});
  const Id group = *world.add_group();
  ASSERT_THAT(world.group(group)->members, testing::IsEmpty());
  for (std::uint64_t unit = 0; unit < 60; ++unit) {
    const Id id = *world.add_unit({.at = point_within(50)});
    ASSERT_TRUE(world.set_user_data(id, id.index) && world.set_group(id, group));
  }
  std::vector<Id> dead;
  std::vector<Id> alive;
  const std::vector<Id> reserved = *world.reserve(group, {.count = 60});
  for (const Id unit : reserved) (unit.index % 3 == 0 ? alive : dead).push_back(unit);
  for (const Id unit : dead) ASSERT_TRUE(world.damage(unit, 1000));
  world.step();
  EXPECT_EQ(world.group(group)->reserved, alive);
  EXPECT_THAT(world.group(group)->members, testing::UnorderedElementsAreArray(alive));
  EXPECT_EQ(std::ranges::count(world.events(), EventKind::unit_released, &Event::kind), std::ssize(dead));
  ASSERT_TRUE(world.add_unit({.user_data = 999}));
  for (const Id unit : dead) EXPECT_EQ(*world.user_data(unit), unit.index);
}

}  // namespace
}  // namespace maniple::test
