#include "store/yard.hpp"

namespace maniple::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Tiles, WallsAndGlassTakeTheFloorAndSmokeDoesNot) {
  const auto tiles = all_tiles(*store_of({}, yard()));
  EXPECT_TRUE(has_floor(tiles, {3, 0, 3}));
  EXPECT_FALSE(has_floor(tiles, {5.5F, 0, 10}));
  EXPECT_FALSE(has_floor(tiles, {8.3F, 0, 10}));
  EXPECT_TRUE(has_floor(tiles, {24, 0, 10}));
  EXPECT_TRUE(has_floor(tiles, {25, 0, 10}));
  EXPECT_FALSE(has_floor(tiles, {25, 3, 10}));
}

TEST(Tiles, SidesThatLeadOnLieExactlyOnTheTilesSide) {
  for (const float shift : {0.0F, -20000.0F}) {
    const auto store = store_of(slab(shift + 3, 3, shift + 29, 29), {.cell = 0.17F});
    const std::vector<TileKey> keys = store->keys({});
    const std::vector<Tile> tiles = all_tiles(*store);
    int sides = 0;
    for (std::size_t index = 0; index < keys.size(); ++index) {
      const Vec2 near = keys[index].corner();
      const Vec2 far = TileKey{keys[index].x + 1, keys[index].z + 1}.corner();
      for (const TilePolygon& polygon : tiles[index].polygons) {
        for (std::uint32_t i = 0; i < polygon.vertex_count; ++i) {
          const Vec3 a = polygon.vertices[i];
          const Vec3 b = polygon.vertices[(i + 1) % polygon.vertex_count];
          const bool on_side = (a.x == b.x && (a.x == near.x || a.x == far.x)) ||
                               (a.z == b.z && (a.z == near.z || a.z == far.z));
          EXPECT_EQ(on_side, polygon.neighbours[i] == kNextTile);
          sides += static_cast<int>(on_side);
        }
      }
    }
    EXPECT_GE(sides, 8);
  }
}

TEST(Tiles, OpenGroundIsOnePolygon) {
  const auto store = store_of(slab(-100, -100, 100, 100, 2), {});
  const auto tiles = store->tiles({}, std::array{TileKey{3, -3}}, {});
  ASSERT_EQ(tiles->front()->polygons.size(), 1U);
  EXPECT_TRUE(covers(tiles->front()->polygons[0], {50, 2, -40}));
}

TEST(Tiles, AnAdditionChangesOnlyTheTilesThatItTouches) {
  const auto store = store_of({}, yard());
  const std::vector<AddedMesh> bridge = {addition(slab(30, 2, 40, 6), 1)};
  EXPECT_THAT(store->keys(bridge), ElementsAre(TileKey{0, 0}, TileKey{1, 0}, TileKey{2, 0}));
  const auto before = store->tiles({}, store->keys({}), {});
  const auto after = store->tiles({}, store->keys(bridge), bridge);
  EXPECT_EQ((*before)[0], (*after)[0]);
  EXPECT_FALSE(has_floor({*(*before)[1]}, {31, 0, 4}));
  EXPECT_TRUE(has_floor({*(*after)[1]}, {31, 0, 4}));
  EXPECT_TRUE(has_floor({*(*after)[2]}, {38, 0, 4}));
}

TEST(Tiles, TheOrderOfAdditionsDoesNotMatter) {
  const AddedMesh first = addition(ramp(), 1);
  const AddedMesh second = addition(slab(14, 1, 22, 5, 0.3F), 2);
  EXPECT_TRUE(all_tiles(*store_of({}, yard()), {}, {first, second}) ==
              all_tiles(*store_of({}, yard()), {}, {second, first}));
}

TEST(Tiles, GoingBackToEarlierAdditionsBakesNothing) {
  int baked = 0;
  LevelDef def = yard();
  def.progress = [&](std::size_t, std::size_t) { ++baked; };
  const auto store = store_of({}, def);
  for (int round = 0; round < 2; ++round) {
    all_tiles(*store);
    all_tiles(*store, {}, {addition(ramp(), 1)});
    EXPECT_EQ(baked, 4);
  }
}

TEST(Tiles, HeightsAreKnownWithoutABake) {
  const auto store = store_of({}, yard());
  EXPECT_EQ(store->heights({0, 0}, {}).low, -1);
  EXPECT_EQ(store->heights({0, 0}, {}).high, 3);
  EXPECT_GT(store->heights({5, 5}, {}).low, store->heights({5, 5}, {}).high);
  EXPECT_EQ(store->heights({0, 0}, std::array{addition(slab(2, 2, 4, 4, 9), 1)}).high, 9);
}

TEST(Tiles, ALevelInAHostsSpaceIsTheSameLevel) {
  const LevelDef host = {.boxes = {{{100, 200, -100}, {900, 700, 0}}},
                         .space = {.units_per_metre = 100, .up = Up::z, .handedness = Handedness::left}};
  const auto own = store_of({}, {.boxes = {{{1, -1, 2}, {9, 0, 7}}}});
  EXPECT_EQ(store_of({}, host)->identity(), own->identity());
  EXPECT_NE(store_of({}, {.boxes = {{{1, -1, 2}, {9, 0, 8}}}})->identity(), own->identity());
}

TEST(Tiles, BoxesDoNotHideABadIndex) {
  const auto store = make_tile_store({.vertices = {{}, {}}, .triangles = {{0, 1, 2}}}, yard());
  ASSERT_FALSE(store);
  EXPECT_THAT(store.error().message, HasSubstr("uses vertex 2"));
}

}  // namespace
}  // namespace maniple::test
