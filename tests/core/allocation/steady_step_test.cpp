#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "maniple/level.hpp"
#include "maniple/snapshot.hpp"
#include "maniple/world.hpp"

namespace {

std::size_t allocations = 0;

}  // namespace

// Kept out of line, or GCC takes the `free` for a mismatch with `new`.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace maniple::test {
namespace {

std::size_t allocations_in(World& world, int ticks) {
  const std::size_t before = allocations;
  for (int tick = 0; tick < ticks; ++tick) world.step();
  return allocations - before;
}

TEST(SteadyStep, AllocatesNothingOnTheMarchOrAtRest) {
  Level level = *make_level({}, {.boxes = {{{-40, -1, -25}, {70, 0, 25}}}, .cell = 0.4F});
  const auto in_turn = [](std::size_t count, const auto& task) {
    for (std::size_t index = 0; index < count; ++index) task(index);
  };
  World world({.terrain = &level, .parallel_for = in_turn});
  const Id squad = *world.add_squad({.count = 600, .per_row = 30});
  ASSERT_TRUE(world.move(squad, {.to = {60, 0, 0}}));
  EXPECT_GT(allocations_in(world, 60), 0U) << "allocations are not being counted";
  EXPECT_EQ(allocations_in(world, 120), 0U);
  ASSERT_EQ(world.explain(squad)->activity, Activity::walking);
  allocations_in(world, 150);
  ASSERT_EQ(world.explain(squad)->activity, Activity::standing);
  EXPECT_EQ(allocations_in(world, 60), 0U);
}

TEST(SteadyStep, AllocatesNothingAtADoorThatHasBeenPassedBefore) {
  Level level = *make_level(
      {}, {.boxes = {{{-20, -1, -8}, {20, 0, 8}}, {{0, 0, -8}, {1, 3, -1}}, {{0, 0, 1}, {1, 3, 8}}},
           .cell = 0.2F});
  World world({.terrain = &level});
  const Id squad = *world.add_squad({.count = 24, .at = {-12, 0, 0}, .per_row = 6});
  std::size_t last_time = 0;
  for (int time = 0; time < 4; ++time) {
    ASSERT_TRUE(world.teleport(squad, {-12, 0, 0}));
    ASSERT_TRUE(world.move(squad, {.to = {15, 0, 0}}));
    allocations_in(world, 1);  // Slot assignment may allocate.
    last_time = allocations_in(world, 449);
    ASSERT_EQ(world.explain(squad)->activity, Activity::standing);
  }
  EXPECT_EQ(last_time, 0U);
}

TEST(SteadyStep, ARollbackAllocatesNothing) {
  Level level =
      *make_level({}, {.boxes = {{{-40, -1, -25}, {70, 0, 25}}, {{30, 0, -9}, {31, 3, 9}}}, .cell = 0.4F});
  World world({.terrain = &level});
  ASSERT_TRUE(world.move(*world.add_squad({.count = 60}), {.to = {60, 0, 0}}));
  allocations_in(world, 30);
  Snapshot snapshot;
  const auto roll_back = [&] {
    const std::size_t before = allocations;
    world.snapshot(snapshot);
    const std::size_t in_steps = allocations_in(world, 5);
    EXPECT_TRUE(world.restore(snapshot));
    const std::size_t own = allocations - before - in_steps;
    world.step();
    return own;
  };
  EXPECT_GT(roll_back(), 0U);
  for (int time = 0; time < 10; ++time) EXPECT_EQ(roll_back(), 0U);
}

}  // namespace
}  // namespace maniple::test
