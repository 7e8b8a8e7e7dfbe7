#include <cstdlib>
#include <filesystem>
#include <limits>
#include <map>
#include <mutex>

#include "capi/yard.hpp"

namespace maniple::test {
namespace {

/// Its blocks start part of the way into those of `malloc`, so any other heap would crash on one.
class Arena {
 public:
  maniple_allocator allocator() { return {allocate, release, this}; }
  size_t held() const { return held_; }
  size_t calls() const { return calls_; }
  /// This many more allocations succeed.
  void allow(size_t more) { last_ = calls_ + more; }

 private:
  static constexpr size_t kOffset = 64;

  static void* allocate(void* context, size_t size, size_t alignment) {
    Arena& arena = *static_cast<Arena*>(context);
    const std::scoped_lock lock(arena.mutex_);
    EXPECT_EQ(size % alignment, 0);
    if (++arena.calls_ > arena.last_) return nullptr;
    void* block = static_cast<char*>(std::aligned_alloc(kOffset, (size / kOffset + 2) * kOffset)) + kOffset;
    arena.blocks_[block] = size;
    arena.held_ += size;
    return block;
  }

  static void release(void* context, void* block, size_t size) {
    Arena& arena = *static_cast<Arena*>(context);
    const std::scoped_lock lock(arena.mutex_);
    ASSERT_EQ(arena.blocks_[block], size);
    arena.blocks_.erase(block);
    arena.held_ -= size;
    std::free(static_cast<char*>(block) - kOffset);
  }

  std::mutex mutex_;
  std::map<void*, size_t> blocks_;
  size_t held_ = 0;
  size_t calls_ = 0;
  size_t last_ = std::numeric_limits<size_t>::max() / 2;
};

maniple_world_def on_level_in(Arena& arena, maniple_parallel_for parallel_for = {}) {
  maniple_level_def boxes = yard_def();
  boxes.allocator = arena.allocator();
  boxes.parallel_for = parallel_for;
  maniple_world_def def = maniple_default_world_def();
  EXPECT_TRUE(ok(maniple_make_level(nullptr, &boxes, &def.terrain)));
  return def;
}

std::uint64_t play(Yard& yard) {
  yard.cage(yard.player({-10, 0, -4}));
  yard.move(yard.squad(12, {-4, 0, 6}), {17, 0, 0});
  EXPECT_TRUE(yard.until(MANIPLE_EVENT_CONTAINMENT_CONFIRMED));
  return yard.hash();
}

TEST(CAllocator, ALevelItsWorldAndTheirSnapshotTakeFromItAndGiveAllBack) {
  Arena arena;
  const maniple_world_def def = on_level_in(arena, three_threads());
  const size_t unbaked = arena.held();
  ASSERT_TRUE(ok(maniple_level_bake(def.terrain, kSoldierBuild)));
  const size_t baked = arena.held();
  EXPECT_GT(baked, unbaked + 1000);

  maniple_snapshot* snapshot = nullptr;
  ASSERT_TRUE(ok(maniple_snapshot_create(&snapshot)));
  {
    Yard yard(def);
    Yard plain;
    EXPECT_EQ(play(yard), play(plain));
    EXPECT_GT(arena.held(), baked + 10000);
    ASSERT_TRUE(ok(maniple_world_snapshot(yard.world, snapshot)));
    EXPECT_EQ(maniple_world_remove(yard.world, {99, 1}), MANIPLE_STALE_ID);
  }
  ASSERT_TRUE(ok(maniple_terrain_destroy(def.terrain)));
  EXPECT_GT(arena.held(), 1000);
  ASSERT_TRUE(ok(maniple_snapshot_destroy(snapshot)));
  EXPECT_EQ(arena.held(), 0);
}

TEST(CAllocator, AFieldsHeightsAreKeptInIt) {
  const std::vector<float> heights(std::size_t{200} * 300);
  maniple_height_field field = maniple_default_height_field();
  field.columns = 200;
  field.rows = 300;
  field.heights = {heights.data(), heights.size()};
  Arena arena;
  maniple_level_def def = maniple_default_level_def();
  def.allocator = arena.allocator();
  def.height_field = &field;
  maniple_terrain* level = nullptr;
  ASSERT_TRUE(ok(maniple_make_level(nullptr, &def, &level)));
  EXPECT_GT(arena.held(), sizeof(float) * heights.size());
  ASSERT_TRUE(ok(maniple_terrain_destroy(level)));
  EXPECT_EQ(arena.held(), 0);

  field.size = 3;
  EXPECT_TRUE(fails(maniple_make_level(nullptr, &def, &level), MANIPLE_INVALID_ARGUMENT,
                    "def.height_field.size is 3"));
  EXPECT_EQ(arena.held(), 0);
}

TEST(CAllocator, GridsAreBakedOnIt) {
  const std::array<float, 6> values = {1, 0, 3, 1, 1, 0};
  maniple_height_field field = maniple_default_height_field();
  field.columns = 3;
  field.rows = 2;
  field.heights = {values.data(), values.size()};
  field.column_spacing = field.row_spacing = 3;
  maniple_tile_grid grid = maniple_default_tile_grid();
  grid.columns = 3;
  grid.rows = 2;
  grid.costs = field.heights;
  grid.origin = {20, 0, 0};
  grid.tile_size = 2;
  Arena arena;
  maniple_level_def def = maniple_default_level_def();
  def.allocator = arena.allocator();
  def.height_field = &field;
  def.tile_grid = &grid;
  maniple_terrain* level = nullptr;
  ASSERT_TRUE(ok(maniple_make_level(nullptr, &def, &level)));
  maniple_place place = {};
  ASSERT_TRUE(ok(maniple_level_locate(level, kSoldierBuild, {23, 0, 3}, 0.1F, &place)));
  EXPECT_EQ(place.found, MANIPLE_ANSWER_YES);
  ASSERT_TRUE(ok(maniple_terrain_destroy(level)));
  EXPECT_EQ(arena.held(), 0);
}

TEST(CAllocator, WhatWasMeasuredOfAFormationEndsWithIt) {
  Arena arena;
  const maniple_world_def def = on_level_in(arena);
  Yard yard(def);
  maniple_terrain_destroy(def.terrain);
  const maniple_id cage = yard.cage(yard.player({1.5F, 0, -6.5F}));
  ASSERT_TRUE(yard.until(MANIPLE_EVENT_CONTAINMENT_CONFIRMED));
  const size_t standing = arena.held();
  ASSERT_TRUE(ok(maniple_world_release(yard.world, cage)));
  ASSERT_TRUE(ok(maniple_world_step(yard.world)));
  EXPECT_GT(standing, arena.held() + 20'000);
}

TEST(CAllocator, ASteadyTickAllocatesNothing) {
  Arena arena;
  const maniple_world_def def = on_level_in(arena);
  Yard yard(def);
  maniple_terrain_destroy(def.terrain);
  const maniple_id squad = yard.squad(12, {-12, 0, 0});
  yard.move(squad, {3, 0, 0});
  size_t before = 0;
  for (int tick = 0; tick < 40; ++tick) {
    if (tick == 20) before = arena.calls();
    auto bodies = sized<maniple_bodies>();
    auto info = sized<maniple_event>();
    ASSERT_TRUE(ok(maniple_world_step(yard.world)));
    ASSERT_TRUE(ok(maniple_world_bodies(yard.world, &bodies)));
    EXPECT_EQ(yard.body(bodies.ids[0]).squad.index, squad.index);
    while (maniple_world_poll_event(yard.world, &info) == MANIPLE_OK) EXPECT_EQ(tick, 0);
  }
  EXPECT_EQ(arena.calls(), before);
}

TEST(CAllocator, FilesAreReadAndWrittenBesideIt) {
  Arena arena;
  const std::string path =
      (std::filesystem::path(testing::TempDir()) / "a level with a long name.mlevel").string();
  maniple_world_def def = on_level_in(arena);
  ASSERT_TRUE(ok(maniple_write_baked(def.terrain, {&kSoldierBuild, 1}, path.c_str())));
  maniple_terrain_destroy(def.terrain);

  maniple_baked_def lazily = maniple_default_baked_def();
  lazily.whole = false;
  lazily.allocator = arena.allocator();
  ASSERT_TRUE(ok(maniple_load_baked(path.c_str(), &lazily, &def.terrain)));
  {
    Yard yard(def);
    play(yard);
    EXPECT_GT(arena.held(), 10000);
  }
  maniple_terrain_destroy(def.terrain);
  std::filesystem::remove(path);

  maniple_level_def imported = maniple_default_level_def();
  imported.allocator = arena.allocator();
  ASSERT_TRUE(
      ok(maniple_load_level(MANIPLE_SOURCE_DIR "/scenes/keep.obj", &imported, nullptr, &def.terrain)));
  maniple_terrain_destroy(def.terrain);
  EXPECT_EQ(arena.held(), 0);
}

/// The first status that is not success, of a short game on a level that is not yet baked.
maniple_status short_game(const maniple_world_def& def, maniple_world*& world) {
  maniple_squad_def squad = maniple_default_squad_def();
  squad.count = 4;
  maniple_move_def move = maniple_default_move_def();
  move.to = {12, 0, 4};
  maniple_id id = {};
  maniple_status status = maniple_world_create(&def, &world);
  if (status == MANIPLE_OK) status = maniple_world_add_squad(world, &squad, &id);
  if (status == MANIPLE_OK) status = maniple_world_move(world, id, &move, nullptr);
  for (int tick = 0; tick < 5 && status == MANIPLE_OK; ++tick) status = maniple_world_step(world);
  return status;
}

TEST(CAllocator, RunningOutAnywhereIsAnErrorThatSparesTheLevelAndLeaksNothing) {
  int failures = 0;
  for (size_t allowed = 0;; allowed += 1 + allowed / 100) {
    Arena arena;
    const maniple_world_def def =
        on_level_in(arena, allowed % 2 == 0 ? three_threads() : maniple_parallel_for{});
    maniple_world* world = nullptr;
    arena.allow(allowed);
    const maniple_status status = short_game(def, world);
    arena.allow(1U << 30U);
    if (status != MANIPLE_OK) {
      ASSERT_TRUE(fails(status, MANIPLE_OUT_OF_MEMORY, "no memory left")) << allowed;
      ++failures;
    }
    if (status != MANIPLE_OK && world != nullptr) {
      EXPECT_TRUE(fails(maniple_world_step(world), MANIPLE_OUT_OF_MEMORY, "half changed"));
    }
    maniple_world_destroy(world);
    ASSERT_TRUE(ok(short_game(def, world))) << allowed;
    maniple_world_destroy(world);
    maniple_terrain_destroy(def.terrain);
    ASSERT_EQ(arena.held(), 0) << allowed;
    if (status == MANIPLE_OK) break;
  }
  EXPECT_GT(failures, 100);
}

TEST(CAllocator, NeedsBothOfItsFunctions) {
  Arena arena;
  maniple_level_def def = yard_def();
  def.allocator = arena.allocator();
  def.allocator.release = nullptr;
  maniple_terrain* level = nullptr;
  EXPECT_TRUE(
      fails(maniple_make_level(nullptr, &def, &level), MANIPLE_INVALID_ARGUMENT, "give both, or neither"));
}

}  // namespace
}  // namespace maniple::test
