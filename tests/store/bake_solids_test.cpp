// There is no floor inside a solid, however it is modelled.
#include "base/angle.hpp"
#include "level/geometry/boxes.hpp"
#include "store/hills.hpp"

namespace maniple::test {
namespace {

Mesh block(Vec3 min, Vec3 max) {
  Mesh mesh;
  store::append_box(mesh, {min, max}, Blocks::both);
  return mesh;
}

Mesh room(Vec3 min, Vec3 max) {
  Mesh mesh = block(min, max);
  for (auto& triangle : mesh.triangles) std::swap(triangle[0], triangle[1]);
  return mesh;
}

/// Without the triangles whose corners all pass the test.
template <class Test>
Mesh without(Mesh mesh, const Test& test) {
  std::erase_if(mesh.triangles, [&](const auto& triangle) {
    return std::ranges::all_of(triangle, [&](std::uint32_t corner) { return test(mesh.vertices[corner]); });
  });
  return mesh;
}

Mesh joined(std::initializer_list<Mesh> parts) {
  Mesh all;
  for (const Mesh& part : parts) append(all, part);
  return all;
}

Mesh ground() { return slab(-15, -15, 15, 15); }

/// Each test runs with both kinds of bake.
class Solids : public testing::TestWithParam<bool> {
 protected:
  static Mesh level(std::initializer_list<Mesh> parts) {
    return GetParam() ? in_voxels(joined(parts)) : joined(parts);
  }
  static std::vector<Tile> baked(std::initializer_list<Mesh> parts) {
    return all_tiles(*store_of(level(parts), {.cell = 0.2F}));
  }
};

INSTANTIATE_TEST_SUITE_P(ExactAndFromVoxels, Solids, testing::Bool());

TEST_P(Solids, ABlockAtAnyAngleHasFloorOnItAndRoundItButNotInIt) {
  for (const float degrees : {0.0F, 20.0F, 45.0F}) {
    Mesh turned_block = block({-3, -1, -3}, {3, 4, 3});
    for (Vec3& vertex : turned_block.vertices)
      vertex = with_y(turned(flat(vertex), rotation(radians(degrees))), vertex.y);
    const auto tiles = baked({ground(), turned_block});
    EXPECT_FALSE(has_floor(tiles, {1, 0, 1})) << degrees;
    EXPECT_TRUE(has_floor(tiles, {1, 4, 1})) << degrees;
    EXPECT_TRUE(has_floor(tiles, {3.8F, 0, 3.8F})) << degrees;
  }
}

TEST_P(Solids, ABlockNeedsNoBaseButOneWithAnOpenSideIsAShed) {
  const Mesh open_below = without(block({-3, 0, -3}, {3, 4, 3}), [](Vec3 at) { return at.y == 0; });
  EXPECT_FALSE(has_floor(baked({ground(), open_below}), {1, 0, 1}));
  EXPECT_TRUE(
      has_floor(baked({ground(), without(open_below, [](Vec3 at) { return at.x == 3; })}), {1, 0, 1}));
}

TEST_P(Solids, ACrackAtATJunctionIsNoOpening) {
  const Mesh walls = without(block({-3, 0, -3}, {3, 4, 3}), [](Vec3 at) { return at.y == 4; });
  const auto tiles = baked({ground(), walls, slab(-3, -3, 0, 3, 4), slab(0, -3, 3, 3, 4)});
  EXPECT_FALSE(has_floor(tiles, {1, 0, 1}));
}

TEST_P(Solids, ATriangularDoorIsAnOpeningInAnyOrderOfFaces) {
  Mesh shed = without(block({-3, 0, -3}, {3, 6, 3}), [](Vec3 at) { return at.y == 0 || at.x == 3; });
  append(shed, {{{3, 0, -3}, {3, 6, -3}, {3, 6, 3}}, {{0, 1, 2}}});
  for (std::size_t turn = 0; turn < shed.triangles.size(); ++turn) {
    std::ranges::rotate(shed.triangles, shed.triangles.begin() + 1);
    EXPECT_TRUE(has_floor(baked({ground(), shed}), {0, 0, 1})) << turn;
  }
}

TEST_P(Solids, ATunnelWithACrackFromEndToEndIsOpen) {
  Mesh tunnel = without(block({-6, -1, -3}, {6, 4, 3}), [](Vec3 at) { return at.y == 4; });
  tunnel = without(without(tunnel, [](Vec3 at) { return at.x == 6; }), [](Vec3 at) { return at.x == -6; });
  EXPECT_TRUE(has_floor(baked({ground(), tunnel, slab(-6, -3, 6, 2.9999F, 4)}), {1, 0, 1}));
}

TEST_P(Solids, ALoftUnderARoofKeepsItsFloor) {
  const Mesh roof = {{{-5, 0, -5}, {-5, 0, 5}, {5, 0, 5}, {5, 0, -5}, {0, 6, 0}},
                     {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}};
  EXPECT_TRUE(has_floor(baked({ground(), roof}), {1, 0, 1}));
}

TEST_P(Solids, BlocksMayShareFacesAndOverlap) {
  const auto tiles = baked({ground(), block({-6, 0, -3}, {0, 4, 3}), block({0, 0, -3}, {6, 4, 3}),
                            block({0, 4, -3}, {6, 8, 3}), block({3, -1, -1}, {11, 3, 5})});
  for (const Vec3 inside : {Vec3{-3, 0, 0}, {1.5F, 0, 0}, {4.5F, 0, 1}, {2, 4, -1}, {8, 0, 2}})
    EXPECT_FALSE(has_floor(tiles, inside)) << inside.x;
  EXPECT_TRUE(has_floor(tiles, {-3, 4, 0}));
}

TEST_P(Solids, TheFloorUnderARaisedBlockStays) {
  EXPECT_TRUE(has_floor(baked({ground(), block({-3, 2.5F, -3}, {3, 6, 3})}), {1, 0, 1}));
}

TEST_P(Solids, ARoomInABlockKeepsItsFloorAndABlockInThatHasNone) {
  const auto tiles = baked(
      {block({-10, -1, -10}, {10, 6, 10}), room({-8, 0, -8}, {8, 4, 8}), block({2, -0.5F, 2}, {6, 5, 6})});
  EXPECT_TRUE(has_floor(tiles, {-3, 0, -3}));
  EXPECT_FALSE(has_floor(tiles, {4, 0, 4}));
}

TEST_P(Solids, AClosedCloudOfSmokeIsNoSolid) {
  Mesh mesh = joined({ground(), block({-3, 0, -3}, {3, 4, 3})});
  mesh.blocks.assign(2, Blocks::both);
  mesh.blocks.resize(mesh.triangles.size(), Blocks::sight);
  EXPECT_TRUE(has_floor(all_tiles(*store_of(mesh, {.cell = 0.2F})), {1, 0, 1}));
}

TEST_P(Solids, AnAddedBlockIsSolidToo) {
  const auto tiles = all_tiles(*store_of(level({ground()}), {.cell = 0.2F}), {},
                               {addition(block({-3, 0, -3}, {3, 4, 3}), 1)});
  EXPECT_EQ(std::ranges::all_of(tiles, &Tile::is_exact), !GetParam());
  EXPECT_FALSE(has_floor(tiles, {1, 0, 1}));
  EXPECT_TRUE(has_floor(tiles, {1, 4, 1}));
}

TEST_P(Solids, ABakedFileKnowsThemForABuildThatItLacks) {
  const std::string path = testing::TempDir() + (GetParam() ? "solids-from-voxels.mlevel" : "solids.mlevel");
  Result<Level> made = make_level(level({ground(), block({-3, 0, -3}, {3, 4, 3})}), {.cell = 0.2F});
  ASSERT_TRUE(write_baked(*made, {}, path));
  Result<Level> read = load_baked(path, {.whole = false});
  ASSERT_TRUE(read);
  const Surface& surface = **read->surface({.radius = 0.3F});
  EXPECT_EQ(surface.ground({1, 0, 1}).found, Answer::no);
  EXPECT_EQ(surface.ground({5, 0, 1}).found, Answer::yes);
}

}  // namespace
}  // namespace maniple::test
