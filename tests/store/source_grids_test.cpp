// Height fields and tile grids.
#include <cmath>
#include <functional>
#include <limits>
#include <map>

#include "base/space.hpp"
#include "core/recording_draw.hpp"
#include "level/source/downsample.hpp"
#include "level/source/source.hpp"
#include "level/store_access.hpp"
#include "store/grids.hpp"
#include "store/yard.hpp"

namespace maniple::test {
namespace {

using testing::HasSubstr;

constexpr std::array kGridSpaces = {Space{}, kGodotSpace, kUnitySpace, kUnrealSpace, Space{.up = Up::z}};

/// A point so many metres along the columns, up, and along the rows from a grid's origin, in Maniple's space.
Vec3 on_grid(const Space& space, Vec3 origin, float along_columns, float up, float along_rows) {
  const Vec3 offset =
      space.up == Up::z ? Vec3{along_columns, along_rows, up} : Vec3{along_columns, up, along_rows};
  const Vec3 from = from_host(space, origin);
  const Vec3 by = direction_from_host(space, offset);
  return {from.x + by.x, from.y + by.y, from.z + by.z};
}

Vec3 grid_origin(const Space& space) {
  return {3 * space.units_per_metre, 5 * space.units_per_metre, -7 * space.units_per_metre};
}

std::string grid_refusal(LevelDef def) {
  const Result<Level> level = make_level({}, std::move(def));
  return level ? "(it was made)" : level.error().message;
}

TEST(HeightFields, LieWhereTheHostPutsThemWithTheirDiagonalsAndHoles) {
  for (const Space& space : kGridSpaces) {
    HeightField field = {.columns = 4,
                         .rows = 3,
                         .heights = std::vector<float>(12),
                         .origin = grid_origin(space),
                         .column_spacing = 8,
                         .row_spacing = 6};
    field.heights[1 * 4 + 1] = 2;
    field.heights[0 * 4 + 3] = kHole;
    const auto at = [&](float x, float y, float z) { return on_grid(space, field.origin, x, y, z); };
    Result<Level> level = make_level({}, {.cell = 0.2F, .space = space, .height_field = field});
    ASSERT_TRUE(level) << level.error().message;
    EXPECT_EQ(level->mesh().triangles.size(), 11U);
    const Surface& surface = **level->surface({});
    // The peak is the last corner of the first rectangle, and off the diagonal of the second.
    EXPECT_NEAR(surface.locate(at(4, 1, 3), 0.1F).at.y, at(4, 1, 3).y, 0.01F);
    EXPECT_NEAR(surface.locate(at(12, 0, 3), 0.1F).at.y, at(12, 0, 3).y, 0.01F);
    EXPECT_EQ(surface.locate(at(22, 0, 1), 0.1F).found, Answer::no);
    EXPECT_EQ(surface.locate(at(18, 0, 5), 0.1F).found, Answer::yes);
    EXPECT_EQ(level->sight(at(1, 1, 6), at(15, 1, 6)), Answer::no);
    EXPECT_EQ(level->sight(at(1, 1, 11), at(23, 1, 11)), Answer::yes);
  }
}

TEST(HeightFields, GiveTheFacesAndTilesOfTheirOwnTrianglesAsAMesh) {
  LevelDef def = {.cell = 0.25F, .space = kUnitySpace, .height_field = rolling_field(30, 21, 1.3F)};
  Mesh shed = slab(10, 10, 14, 14, 4);
  shed.blocks = {Blocks::both, Blocks::sight};
  const auto field = store_of(shed, def);
  const auto mesh = store_of(field->mesh(), {.cell = def.cell});
  const std::vector<store::SourceTile>& source_tiles = field->source().manifest().source_tiles;
  ASSERT_EQ(source_tiles.size(), mesh->source().manifest().source_tiles.size());
  const auto corners_in = [](const std::vector<store::Face>& faces) {
    std::vector<Triangle> corners;
    corners.reserve(faces.size());
    for (const store::Face& face : faces) corners.push_back(face.corners);
    EXPECT_EQ(std::ranges::adjacent_find(faces, std::greater_equal(), &store::Face::number), faces.end());
    return corners;
  };
  for (std::size_t source_tile = 0; source_tile < source_tiles.size(); ++source_tile) {
    EXPECT_EQ(corners_in(*field->source().faces(source_tile)),
              corners_in(*mesh->source().faces(source_tile)));
    const store::Footprint beside(source_tiles[source_tile].key + TileKey{1, -1}, 2.5F);
    std::vector<store::Face> generated;
    std::vector<store::Face> listed;
    ASSERT_TRUE(field->source().append_solid_faces(source_tile, beside, generated));
    ASSERT_TRUE(mesh->source().append_solid_faces(source_tile, beside, listed));
    EXPECT_EQ(corners_in(generated), corners_in(listed));
  }
  EXPECT_TRUE(all_tiles(*field) == all_tiles(*mesh));
}

TEST(HeightFields, CarryBoxes) {
  Result<Level> level = make_level(
      {}, {.boxes = {{{9, -1, -1}, {10, 4, 15}}},
           .height_field = {
               .columns = 2, .rows = 2, .heights = {0, 1, 0, 1}, .column_spacing = 20, .row_spacing = 20}});
  std::vector<Vec3> corners;
  EXPECT_EQ((*level->surface({}))->find_path({2, 0.1F, 2}, {18, 0.9F, 2}, corners).found, Answer::yes);
  EXPECT_TRUE(std::ranges::any_of(corners, [](Vec3 corner) { return corner.z > 15; }));
}

TEST(HeightFields, AreInTheIdentityButTheBitsOfAHoleAreNot) {
  const auto identity = [](float height) {
    HeightField field = rolling_field(5, 4, 2);
    field.heights[6] = height;
    return make_level({}, {.height_field = field})->identity();
  };
  EXPECT_NE(identity(0), identity(0.001F));
  EXPECT_EQ(identity(kHole), identity(-kHole));
}

TEST(HeightFields, AFaultIsRefusedWithItsPlace) {
  const auto refusal = [](const std::function<void(HeightField&)>& spoil) {
    LevelDef def = {.height_field = rolling_field(5, 4, 2)};
    spoil(def.height_field);
    return grid_refusal(def);
  };
  EXPECT_THAT(refusal([](HeightField& f) { f.columns = 0; }), HasSubstr("at least 2 of each"));
  EXPECT_THAT(refusal([](HeightField& f) { f.rows = 5; }), HasSubstr("but 20 heights; give 25"));
  EXPECT_THAT(refusal([](HeightField& f) { f.rows = f.columns = 8194; }), HasSubstr("limit of 67,125,249"));
  EXPECT_THAT(refusal([](HeightField& f) { f.row_spacing = kHole; }),
              HasSubstr("height_field.row_spacing is"));
  EXPECT_THAT(refusal([](HeightField& f) { f.column_spacing = 9999; }),
              HasSubstr("height_field reaches from"));
  EXPECT_THAT(refusal([](HeightField& f) { f.origin.y = kHole; }), HasSubstr("height_field reaches from"));
  EXPECT_THAT(refusal([](HeightField& f) { f.heights[7] = 1e9F; }), HasSubstr("at column 2 of row 1"));
  EXPECT_THAT(refusal([](HeightField& f) { f.heights.assign(20, kHole); }), HasSubstr("holes or too steep"));
  EXPECT_THAT(refusal([](HeightField& f) { f.column_spacing = f.row_spacing = 7000; }),
              HasSubstr("over 1,000,000 tiles"));
}

TEST(TileGrids, LieWhereTheHostPutsThemAndTheirWallsStopBodiesAndSight) {
  for (const Space& space : kGridSpaces) {
    TileGrid grid = drawn_grid({"..#...",  //
                                "..#.##",  //
                                "....#."},
                               2);
    grid.origin = grid_origin(space);
    const auto at = [&](float x, float y, float z) { return on_grid(space, grid.origin, x, y, z); };
    Result<Level> level = make_level({}, {.space = space, .tile_grid = grid});
    ASSERT_TRUE(level) << level.error().message;
    const Surface& surface = **level->surface({});
    std::vector<Vec3> corners;
    EXPECT_EQ(surface.find_path(at(1, 0, 1), at(11, 0, 1), corners).found, Answer::yes);
    EXPECT_GE(corners.size(), 3U);
    EXPECT_EQ(surface.find_path(at(1, 0, 1), at(11, 0, 5), corners).found, Answer::no);
    EXPECT_EQ(surface.locate(at(5, 0, 2), 0.5F).found, Answer::no);
    EXPECT_EQ(surface.locate(at(5, 3, 2), 0.5F).found, Answer::no);
    EXPECT_EQ(level->sight(at(1, 2.9F, 1), at(11, 2.9F, 1)), Answer::no);
    EXPECT_EQ(level->sight(at(1, 3.1F, 1), at(11, 3.1F, 1)), Answer::yes);
    EXPECT_EQ(level->sight(at(1, 1, 5), at(7, 1, 5)), Answer::yes);
  }
}

TEST(TileGrids, AreMergedIntoFewTrianglesThatFaceTheOpen) {
  TileGrid grid = drawn_grid({"######", "#..5.#", "#....#", "######"}, 1);
  const Mesh room = make_level({}, {.tile_grid = grid})->mesh();
  ASSERT_EQ(room.triangles.size(), 10U);
  for (std::uint32_t number = 0; number < 10; ++number) {
    const Triangle face = store::face_of(room, number).corners;
    const auto [x, y, z] = store::normal_of(face);
    EXPECT_GT(x * (3 - face[0].x) + y * (1 - face[0].y) + z * (2 - face[0].z), 0) << number;
  }
  grid.wall_height = 0;
  EXPECT_EQ(make_level({}, {.tile_grid = grid})->mesh().triangles.size(), 2U);
}

TEST(TileGrids, CostsAreCroppedToTilesAndAreInTheIdentity) {
  const auto marsh = store_of({}, {.tile_grid = drawn_grid({".333", ".333", "2..#"}, 7)});
  const std::vector<store::CostlyFloor>& floors = marsh->source().manifest().costly_floors;
  EXPECT_TRUE(std::ranges::is_sorted(floors, {}, &store::CostlyFloor::key));
  EXPECT_EQ(floors.size(), 4U);
  std::map<float, float> areas;
  for (const auto& [key, region, cost] : floors) {
    areas[cost] += (region.max.x - region.min.x) * (region.max.z - region.min.z);
    EXPECT_TRUE(region.min.x >= key.corner().x && region.max.x <= key.far_corner().x);
    EXPECT_TRUE(region.min.z >= key.corner().z && region.max.z <= key.far_corner().z);
  }
  EXPECT_EQ(areas, (std::map<float, float>{{2, 49}, {3, 6 * 49}}));

  const auto plain = store_of({}, {.tile_grid = drawn_grid({"....", "....", "...#"}, 7)});
  EXPECT_NE(marsh->identity(), plain->identity());
  EXPECT_EQ(store_of(marsh->mesh(), {})->identity(), plain->identity());
}

TEST(TileGrids, AFaultIsRefusedWithItsPlace) {
  const auto refusal = [](const std::function<void(TileGrid&)>& spoil) {
    LevelDef def = {.tile_grid = drawn_grid({"...", ".#."}, 1)};
    spoil(def.tile_grid);
    return grid_refusal(def);
  };
  EXPECT_THAT(refusal([](TileGrid& g) { g.columns = 0; }), HasSubstr("at least 1 of each"));
  EXPECT_THAT(refusal([](TileGrid& g) { g.rows = 3; }), HasSubstr("but 6 costs; give 9"));
  EXPECT_THAT(refusal([](TileGrid& g) { g.rows = g.columns = 4097; }), HasSubstr("limit of 16,777,216"));
  EXPECT_THAT(refusal([](TileGrid& g) { g.costs[5] = 0.5F; }), HasSubstr("0.5 at column 2 of row 1"));
  EXPECT_THAT(refusal([](TileGrid& g) { g.costs[0] = kHole; }), HasSubstr("at column 0 of row 0"));
  EXPECT_THAT(refusal([](TileGrid& g) { g.tile_size = 0; }), HasSubstr("tile_grid.tile_size is 0"));
  EXPECT_THAT(refusal([](TileGrid& g) { g.wall_height = -1; }), HasSubstr("tile_grid.wall_height is -1"));
  EXPECT_THAT(refusal([](TileGrid& g) { g.costs.assign(6, kBlockedTile); }), HasSubstr("every tile"));
}

TEST(TileGrids, DrawTheirWallsWholeAndTheirCosts) {
  const auto layers_of = [](TileGrid grid) {
    RecordingDraw sketch;
    make_level({}, {.tile_grid = std::move(grid)})->draw(sketch);
    return sketch.layers;
  };
  const auto area_of = [](const std::vector<Vec3>& corners, double facing_up) {
    double area = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      const auto [x, y, z] = store::normal_of({corners[i], corners[i + 1], corners[i + 2]});
      if (const double length = std::hypot(x, y, z); y == facing_up * length) area += length / 2;
    }
    return area;
  };
  const auto layers = layers_of({.columns = 3, .rows = 2, .costs = {0, 1, 5, 1, 1, 2}, .tile_size = 2});
  EXPECT_EQ(area_of(layers.at("walls"), 1), 2 * 2);
  EXPECT_EQ(area_of(layers.at("walls"), 0), 2 * 2 * 3) << "two sides lie along the edge";
  EXPECT_EQ(area_of(layers.at("costs"), 1), 2 * 2 * 2);
  EXPECT_TRUE(layers_of({.columns = 2, .rows = 1, .costs = {0, 1}, .wall_height = 0}).empty());
}

TEST(HeightFields, KeepTheirEdgesWhenThinned) {
  HeightField field = {.columns = 6, .rows = 5};
  for (int i = 0; i < 30; ++i) field.heights.push_back(static_cast<float>(i) / 64);
  const Result<Level> level = make_level({}, {.height_field = field});
  ASSERT_TRUE(level) << level.error().message;
  const store::Source& source = tile_store_of(*level).source();
  EXPECT_EQ(store::stride_for(source.field(), 20), 1U);
  EXPECT_EQ(store::stride_for(source.field(), 19), 2U);
  const Mesh thin = source.thinned_mesh(2);
  EXPECT_EQ(thin.triangles.size(), 2U * 3 * 2);
  EXPECT_NEAR(summarise(thin).walkable_area, summarise(level->mesh()).walkable_area, 1e-4);
  for (const Vec3 at : thin.vertices) EXPECT_EQ(at.y, (at.x + 6 * at.z) / 64);
}

}  // namespace
}  // namespace maniple::test
