// Towers, lintels, and the builds of body that a level is baked for.
#include <future>

#include "level/limits.hpp"
#include "store/hills.hpp"

namespace maniple::test {
namespace {

/// Two landings and two ramps to each storey, across the corner of four tiles.
Mesh stairwell(int storeys, float rise) {
  Mesh mesh;
  for (int storey = 0; storey < storeys; ++storey) {
    const float low = static_cast<float>(storey) * rise;
    const float half = low + rise / 2;
    const float high = static_cast<float>(storey + 1) * rise;
    append(mesh, slab(-4, -1.5F, -2, 3, low));
    append(mesh, quad({-2, low, -1.5F}, {-2, low, 0.5F}, {3, half, 0.5F}, {3, half, -1.5F}));
    append(mesh, slab(3, -1.5F, 5, 3, half));
    append(mesh, quad({-2, high, 1}, {-2, high, 3}, {3, half, 3}, {3, half, 1}));
  }
  return mesh;
}

TEST(Heights, EveryStoreyOfATowerHasFloor) {
  Mesh mesh;
  for (int storey = 0; storey < 300; ++storey)
    append(mesh, slab(2, 2, 7, 7, 2.1F * static_cast<float>(storey)));
  const auto tiles = all_tiles(*store_of(in_voxels(mesh), {.cell = 0.2F}));
  for (int storey = 0; storey < 300; ++storey)
    EXPECT_TRUE(has_floor(tiles, {4, 2.1F * static_cast<float>(storey), 4})) << storey;
}

TEST(Heights, AUnitClimbsAStairwellOfAHundredStoreys) {
  for (const float rise : {2.9F, 3.37F}) {
    Result<Level> level = make_level(stairwell(100, rise), {.cell = 0.1F});
    EXPECT_TRUE(walks(*level, {-3, 0, 0}, {-3, 99 * rise, 0}, {.speed = 6}, 600)) << rise;
  }
}

TEST(Heights, ALintelIsJudgedToTwoCentimetres) {
  for (const float floor : {0.0F, 0.013F, 0.037F, -250.426F}) {
    for (const float spare : {0.011F, -0.021F}) {
      for (const Mesh& mesh : {Mesh{}, in_voxels({})}) {
        Result<Level> level =
            make_level(mesh, {.boxes = {{{1, floor - 1, 1}, {11, floor, 4}},
                                        {{5, floor + 1.8F + spare, 0}, {6, floor + 3, 5}}}});
        EXPECT_EQ(walks(*level, {2, floor, 2}, {10, floor, 2}, {}, 9), spare > 0) << floor << " " << spare;
      }
    }
  }
}

TEST(Heights, ABodyOfAnyHeightClimbsItsStepAndNoMore) {
  for (const float height : {1.0F, 1.8F, 2.2F, 2.5F, 3.0F, 8.0F}) {
    for (const float step : {0.45F, 0.9F}) {
      for (const float rise : {step, step + 0.06F}) {
        Result<Level> level =
            make_level({}, {.boxes = {{{1, -1, 1}, {11, 0, 4}}, {{6, 0, 1}, {11, rise, 4}}}, .cell = 0.1F});
        EXPECT_EQ(walks(*level, {2, 0, 2}, {10, rise, 2}, {.height = height, .step = step}, 9), rise == step)
            << height << " " << rise;
      }
    }
  }
}

TEST(Heights, FeetDoNotDropThroughACrackToAFloorThatIsWithinReach) {
  Mesh mesh = slab(1, 1, 15, 15, -0.85F);
  append(mesh, slab(2, 2, 8.01F, 6));
  append(mesh, slab(8.04F, 2, 14, 6));
  append(mesh, slab(2, 6.03F, 8.01F, 9));
  append(mesh, slab(8.04F, 6.03F, 14, 9));
  for (const Mesh& planks : {mesh, in_voxels(mesh)}) {
    Result<Level> level = make_level(planks);
    const Surface& surface = **level->surface({});
    for (const float z : {4.0F, 6.015F}) {
      EXPECT_EQ(surface.ground({8.025F, 0, z}).height, 0) << z;
      EXPECT_EQ(surface.locate({8.025F, 3, z}, 0.1F).at.y, 0) << z;
    }
  }
}

TEST(Builds, AWorldGoesOnWhileAnotherThreadBakes) {
  std::promise<void> started;
  std::promise<void> walked;
  bool holds = false;
  LevelDef def = yard();
  def.progress = [&](std::size_t /*done*/, std::size_t /*total*/) {
    if (!std::exchange(holds, false)) return;
    started.set_value();
    walked.get_future().wait();
  };
  Result<Level> level = make_level({}, def);
  ASSERT_TRUE(level->surface({}));
  holds = true;
  auto baking =
      std::async(std::launch::async, [&] { return static_cast<bool>(level->surface({.radius = 1})); });
  started.get_future().wait();
  EXPECT_TRUE(level->surface({}));
  EXPECT_TRUE(walks(*level, {2, 0, 2}, {20, 0, 2}, {}, 9));
  walked.set_value();
  EXPECT_TRUE(baking.get());
}

TEST(Builds, TheirNumberIsLimited) {
  Result<Level> level = make_level(slab(1, 1, 9, 9), {.cell = 2});
  for (std::uint64_t i = 0; i < kMostBuilds; ++i)
    ASSERT_TRUE(level->surface({.step = 0.001F * static_cast<float>(i)}));
  EXPECT_THAT(level->surface({}).error().message,
              testing::HasSubstr("256 builds of body, which is the limit"));
  EXPECT_TRUE(level->surface({.step = 0}));
}

}  // namespace
}  // namespace maniple::test
