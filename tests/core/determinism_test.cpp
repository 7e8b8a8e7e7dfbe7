#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <random>
#include <set>
#include <thread>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

using Task = std::function<void(std::size_t)>;

ParallelFor on_threads(int threads) {
  return [threads](std::size_t count, const Task& task) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers(static_cast<std::size_t>(threads));
    for (std::jthread& thread : workers) {
      thread = std::jthread([&] {
        for (std::size_t index = next++; index < count; index = next++) task(index);
      });
    }
  };
}

/// The hash after each half second, while enough bodies to fill several tasks meet at a wall with gaps.
/// Two of the squads fight, and two open ranks for each other.
std::vector<std::uint64_t> history(Level& level, const ParallelFor& parallel_for = {}) {
  World world({.terrain = &level, .parallel_for = parallel_for});
  for (int lane = 0; lane < 4; ++lane) {
    const float z = 16 * static_cast<float>(lane) - 24;
    for (const float side : {-1.0F, 1.0F}) {
      const Profile profile = lane == 0 ? Profile{.radius = 0.25F, .speed = 5} : Profile{.damage = 60};
      const Id squad = *world.add_squad({.count = 140,
                                         .at = {2 * side, 0, z},
                                         .facing = {-side, 0, 0},
                                         .per_row = 12,
                                         .spacing = 1.1F,
                                         .profile = profile,
                                         .tactics = {.team = lane == 1 ? 2 + static_cast<int>(side) : 0}});
      EXPECT_TRUE(world.move(squad, {.to = {-28 * side, 0, z}}));
    }
    EXPECT_TRUE(world.walk(*world.add_player({.at = {-2, 2, z}}), {20, 0, 0}));
  }
  std::vector<std::uint64_t> hashes;
  while (world.tick() < 105) {
    world.step();
    if (world.tick() % 15 == 0) hashes.push_back(world.hash());
  }
  return hashes;
}

Level battlefield() {
  return TestLevel{.boxes = {slab(-32, 32, -34, 34), wall(-0.3F, 0.3F, 0, 7), wall(-0.3F, 0.3F, 9, 20)}}
      .level();
}

TEST(Determinism, AnyNumberOfThreadsGivesTheSameHashes) {
  Level level = battlefield();
  const std::vector<std::uint64_t> expected = history(level);
  for (const int threads : {2, 5}) EXPECT_EQ(history(level, on_threads(threads)), expected) << threads;
}

TEST(Determinism, AnyOrderOfTasksGivesTheSameHashes) {
  Level level = battlefield();
  std::mt19937 random(1);
  std::size_t most_tasks = 0;
  const auto shuffled = [&](std::size_t count, const Task& task) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    std::ranges::for_each(order, task);
    most_tasks = std::max(most_tasks, count);
  };
  EXPECT_EQ(history(level, shuffled), history(level));
  EXPECT_GE(most_tasks, 2U) << "the crowd is too small to be shared out";
}

TEST(Determinism, EveryVectorTargetGivesTheSameHashes) {
  Level level = battlefield();
  const std::vector<std::uint64_t> expected = history(level);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    EXPECT_EQ(history(level), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

TEST(Determinism, WorldsThatShareALevelOnTwoThreadsDoNotDisturbEachOther) {
  Level shared = battlefield();
  std::vector<std::uint64_t> theirs;
  std::jthread other([&] { theirs = history(shared); });
  const std::vector<std::uint64_t> ours = history(shared);
  other.join();
  EXPECT_EQ(ours, theirs);
}

TEST(Determinism, TheHashChangesWithEachPartOfTheState) {
  Level level = field(5).level();
  std::set<std::uint64_t> hashes;
  const auto is_new = [&](const UnitDef& unit, const MoveDef& move, std::uint64_t seed = 0, int ticks = 0) {
    World world({.terrain = &level, .seed = seed});
    EXPECT_TRUE(world.move(*world.add_unit(unit), move));
    for (int tick = 0; tick < ticks; ++tick) world.step();
    return hashes.insert(world.hash()).second;
  };
  EXPECT_TRUE(is_new({}, {}));
  EXPECT_FALSE(is_new({}, {}));
  EXPECT_TRUE(is_new({.at = {0.001F, 0, 0}}, {}));
  EXPECT_TRUE(is_new({.facing = kWest}, {}));
  EXPECT_TRUE(is_new({.profile = {.settle = 1}}, {}));
  EXPECT_TRUE(is_new({}, {.to = {1, 0, 0}}));
  EXPECT_TRUE(is_new({}, {.facing = kWest}));
  EXPECT_TRUE(is_new({}, {}, 1));
  EXPECT_TRUE(is_new({}, {}, 0, 1));
}

}  // namespace
}  // namespace maniple::test
