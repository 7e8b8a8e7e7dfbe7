// Tiles in which no storey leads to another over it. They are baked from their triangles alone.
#include <cmath>
#include <numbers>
#include <random>

#include "level/geometry/outline.hpp"
#include "level/store/file/validation.hpp"
#include "store/hills.hpp"

namespace maniple::test {
namespace {

struct Wall {
  Vec3 from;
  Vec3 to;
};

/// Half are turned blocks without a top, and half are lone walls. Some are on round numbers, where they meet.
std::vector<Wall> random_walls(unsigned seed, Vec3 centre) {
  std::mt19937 engine(seed);
  const bool is_round = seed % 3 == 0;
  const auto between = [&](float low, float high) {
    const float value = low + (high - low) * static_cast<float>(engine() % 10001) / 10000;
    return is_round ? std::round(value * 2.5F) / 2.5F : value;
  };
  std::vector<Wall> walls;
  for (int i = 0; i < 24; ++i) {
    const Vec3 at = centre + Vec2{between(-12, 12), between(-12, 12)};
    const Vec2 along = {between(0.4F, 4), is_round && i % 4 < 2 ? 0 : between(-4, 4)};
    const Vec2 across = right_of(along) * 0.5F;
    walls.push_back({at, at + along});
    if (i % 2 == 0) continue;
    walls.insert(walls.end(),
                 {{at + along, at + along + across}, {at + along + across, at + across}, {at + across, at}});
  }
  return walls;
}

Mesh with_walls(Mesh ground, std::span<const Wall> walls) {
  for (const auto& [from, to] : walls) {
    append(ground, quad(with_y(flat(from), -20), with_y(flat(to), -20), with_y(flat(to), 20),
                        with_y(flat(from), 20)));
  }
  return ground;
}

float clearance_of(Vec3 point, std::span<const Wall> walls) {
  float least = 100;
  for (const auto& [from, to] : walls) least = std::min(least, length(to_segment(point, from, to)));
  return least;
}

int polygons_over(const std::vector<Tile>& tiles, Vec3 point) {
  int count = 0;
  for (const Tile& tile : tiles) {
    for (const TilePolygon& polygon : tile.polygons)
      count += static_cast<int>(polygon.vertices[0].y > -100 &&
                                covers(polygon, with_y(flat(point), polygon.vertices[0].y)));
  }
  return count;
}

/// The least clearance of a point with floor, and the most of one without.
std::pair<float, float> clearances(const std::vector<Tile>& tiles, std::span<const Wall> walls, Vec3 centre) {
  std::pair<float, float> found = {100, 0};
  for (int i = 0; i < 150 * 150; ++i) {
    const int column = i / 150;
    const Vec3 point =
        centre + Vec2{static_cast<float>(column - 75), static_cast<float>(i % 150 - 75)} * 0.173F;
    const float clearance = clearance_of(point, walls);
    if (clearance > 0.8F && i % 7 != 0) continue;
    if (polygons_over(tiles, point) > 0) {
      found.first = std::min(found.first, clearance);
    } else {
      found.second = std::max(found.second, clearance);
    }
  }
  return found;
}

bool is_convex(const TilePolygon& polygon) {
  const auto corner = [&](std::uint32_t i) {
    return nav::point_of(polygon.vertices[i % polygon.vertex_count]);
  };
  for (std::uint32_t i = 0; i < polygon.vertex_count; ++i) {
    if (cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i + 1)) >= 0) return false;
  }
  return true;
}

void expect_exact(TileStore& store, const std::vector<Tile>& tiles) {
  const std::vector<TileKey> keys = store.keys({});
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    EXPECT_TRUE(tiles[i].is_exact());
    EXPECT_TRUE(store::is_valid(tiles[i], keys[i]));
    EXPECT_TRUE(std::ranges::all_of(tiles[i].polygons, is_convex));
  }
}

TEST(Exact, FloorEndsOneRadiusFromEveryWall) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const Vec3 centre = seed % 4 == 3 ? Vec3{-20000, 0, 30000} : Vec3{};
    const std::vector<Wall> walls = random_walls(seed, centre);
    const Mesh ground =
        seed % 2 == 0 ? slab(-20, -20, 20, 20) : terrain(centre + Vec2{-20, -20}, 20, 2, rolling);
    const auto store = store_of(with_walls(ground, walls), {});
    const std::vector<Tile> tiles = all_tiles(*store);
    expect_exact(*store, tiles);
    const auto [nearest, furthest] = clearances(tiles, walls, centre);
    EXPECT_GT(nearest, 0.385F);
    EXPECT_LT(furthest, 0.5F);
  }
}

TEST(Exact, NoCellLetsABodyFarIntoACorner) {
  for (const float cell : {0.0F, 0.1F, 0.2F, 0.33F}) {
    for (unsigned seed = 0; seed < 4; ++seed) {
      const std::vector<Wall> walls = random_walls(seed, {});
      const Mesh mesh = in_voxels(with_walls(slab(-15, -15, 15, 15), walls));
      const std::vector<Tile> tiles = all_tiles(*store_of(mesh, {.cell = cell}));
      ASSERT_TRUE(std::ranges::none_of(tiles, &Tile::is_exact));
      const auto [nearest, furthest] = clearances(tiles, walls, {});
      EXPECT_GT(nearest, 0.31F) << cell << " " << seed;
      EXPECT_LT(furthest, 0.7F + 3 * cell) << cell << " " << seed;
    }
  }
}

/// A room of 4 m with a door, which is turned about that door.
Mesh room(Vec3 door, float width, float degrees) {
  const float angle = degrees * std::numbers::pi_v<float> / 180;
  const auto place = [&](float x, float z) {
    return door + Vec2{x * std::cos(angle) - z * std::sin(angle), x * std::sin(angle) + z * std::cos(angle)};
  };
  const std::array corners = {place(0, width / 2), place(0, 2),  place(-4, 2),
                              place(-4, -2),       place(0, -2), place(0, -width / 2)};
  std::vector<Wall> walls;
  for (std::size_t i = 1; i < corners.size(); ++i) walls.push_back({corners[i - 1], corners[i]});
  return with_walls(slab(door.x - 9, door.z - 9, door.x + 9, door.z + 9), walls);
}

TEST(Exact, ADoorIsJudgedToFiveCentimetresAtAnyAngleAndPlace) {
  for (const Vec3 door : {Vec3{}, Vec3{16, 0, 5.3F}, Vec3{7.77F, 0, 8.1F}}) {
    for (int degrees = 0; degrees < 90; degrees += 9) {
      for (const float width : {0.86F, 0.81F}) {
        Result<Level> level = make_level(room(door, width, static_cast<float>(degrees)));
        EXPECT_EQ(walks(*level, door + Vec2{5, 5}, door + Vec2{-1.4F, -1}, {}, 12), width > 0.85F)
            << door.x << " " << degrees << " " << width;
      }
    }
  }
}

TEST(Exact, DistantGroundChangesNoTile) {
  Mesh near = room({}, 1, 20);
  append(near, slab(3, 3, 5, 5, 0.2F));
  Mesh all = near;
  append(all, terrain({100, 0, 100}, 200, 4, rolling));
  const std::vector<TileKey> keys = store_of(near, {})->keys({});
  const auto alone = store_of(near, {})->tiles({}, keys, {});
  const auto among_hills = store_of(all, {})->tiles({}, keys, {});
  for (std::size_t i = 0; i < keys.size(); ++i) EXPECT_TRUE(*(*alone)[i] == *(*among_hills)[i]);
}

TEST(Exact, ASteepBankIsWalkedRoundAndItsHeightsAreTheGrounds) {
  // The bank is 3 m high at z = 0, and runs out at z = 30.
  const auto bank = [](float x, float z) { return x > 20 ? std::max(3 - z / 10, 0.0F) : 0; };
  const Mesh mesh = terrain({}, 40, 1, bank);
  const auto store = store_of(mesh, {});
  const std::vector<Tile> tiles = all_tiles(*store);
  expect_exact(*store, tiles);
  EXPECT_EQ(polygons_over(tiles, {20.5F, 0, 10}), 0);
  EXPECT_EQ(polygons_over(tiles, {20.5F, 0, 23}), 1);
  Result<Level> level = make_level(mesh);
  const Surface& surface = **level->surface({});
  EXPECT_NEAR(surface.trace({30, 2.5F, 5}, {25, 1.3F, 17}).height, 1.3F, 1e-4F);
  EXPECT_TRUE(walks(*level, {15, 0, 3}, {25, 2.7F, 3}, {}, 30));
}

TEST(Exact, WhatIsSteppedOnOrOverIsNoWall) {
  const auto crossed = [](const Mesh& middle, float end = 0) {
    Mesh mesh = slab(1, 1, 6, 5);
    append(mesh, middle);
    Result<Level> level = make_level(mesh);
    return walks(*level, {2, 0, 3}, {11, end, 3}, {}, 9);
  };
  const auto with = [](Mesh mesh, const Mesh& more) {
    append(mesh, more);
    return mesh;
  };
  const auto fence = [](float height) { return quad({6, 0, 0}, {6, 0, 6}, {6, height, 6}, {6, height, 0}); };
  EXPECT_TRUE(crossed(with(slab(6, 1, 12, 5), fence(0.3F))));
  EXPECT_FALSE(crossed(with(slab(6, 1, 12, 5), fence(0.6F))));
  EXPECT_TRUE(crossed(slab(6.03F, 1, 12, 5)));
  EXPECT_FALSE(crossed(slab(6.3F, 1, 12, 5)));
  EXPECT_TRUE(crossed(slab(6, 1, 12, 5, -0.3F), -0.3F));
  EXPECT_TRUE(crossed(
      with(slab(6.2F, 1, 12, 5, 0.3F), quad({6, 0, 1}, {6, 0, 5}, {6.2F, 0.3F, 5}, {6.2F, 0.3F, 1})), 0.3F));
}

/// A strip of floor from z = 1 to 5, through some points of X and Y.
Mesh strip(const std::vector<std::pair<float, float>>& section) {
  Mesh mesh;
  for (std::size_t i = 1; i < section.size(); ++i) {
    const auto [x0, y0] = section[i - 1];
    const auto [x1, y1] = section[i];
    append(mesh, quad({x0, y0, 1}, {x0, y0, 5}, {x1, y1, 5}, {x1, y1, 1}));
  }
  return mesh;
}

bool is_crossed_exactly(const Mesh& mesh, float end, const std::vector<Box>& boxes = {}) {
  EXPECT_TRUE(std::ranges::all_of(all_tiles(*store_of(mesh, {.boxes = boxes})), &Tile::is_exact));
  Result<Level> level = make_level(mesh, {.boxes = boxes});
  return walks(*level, {2, 0, 3}, {11, end, 3}, {}, 9);
}

TEST(Exact, ASteepBankIsAStepIfItIsLowEnough) {
  for (const float top : {0.3F, -0.3F, 0.6F}) {
    const Mesh kerb = strip({{1, 0}, {6, 0}, {6.05F, top / 2}, {6.15F, top}, {12, top}});
    EXPECT_EQ(is_crossed_exactly(kerb, top), top < 0.5F) << top;
    EXPECT_EQ(is_crossed_exactly(strip({{1, 0}, {6, 0}, {6.1F, top}, {6.2F, 0}, {12, 0}}), 0), top < 0.5F)
        << top;
  }
}

TEST(Exact, HeadroomIsMeasuredFromWhatIsSteppedOn) {
  Mesh mesh = strip({{1, 0}, {12, 0}});
  append(mesh, strip({{5.7F, 0}, {6, 0.4F}, {6.3F, 0}}));
  for (const float lintel : {2.1F, 2.25F})
    EXPECT_EQ(is_crossed_exactly(mesh, 0, {{{5.8F, lintel, 0}, {6.2F, 5, 6}}}), lintel > 2.2F) << lintel;
}

TEST(Exact, SolidStairsAreClimbedFromTheFrontAlone) {
  std::vector<Box> boxes;
  for (int stair = 0; stair < 10; ++stair) {
    const float front = 5 + 0.3F * static_cast<float>(stair);
    boxes.push_back(
        {{front, 0, 2}, {stair == 9 ? 12 : front + 0.28F, 0.2F * static_cast<float>(stair + 1), 4}});
  }
  EXPECT_TRUE(is_crossed_exactly(slab(1, -5, 14, 9), 2, boxes));
  Result<Level> level = make_level(slab(1, -5, 14, 9), {.boxes = boxes});
  const Surface& surface = **level->surface({});
  EXPECT_LT(surface.trace({7, 0, 6}, {7, 1.4F, 3}).fraction, 0.55F);
  EXPECT_NEAR(surface.trace({4, 0, 3}, {7.39F, 1.6F, 3}).height, 1.7F, 0.11F) << "over a crack";
}

TEST(Exact, AWallInACrackAndALedgeWithNoFaceAreNotCrossed) {
  Mesh walled = strip({{1, 0}, {6, 0}});
  append(walled, strip({{6.08F, 0.1F}, {12, 0.1F}}));
  EXPECT_TRUE(is_crossed_exactly(walled, 0.1F));
  append(walled, quad({6.04F, 0, 0}, {6.04F, 0, 6}, {6.04F, 3, 6}, {6.04F, 3, 0}));
  EXPECT_FALSE(is_crossed_exactly(walled, 0.1F));

  // The ramp's side is open, and there is no floor under it.
  Mesh mesh = strip({{1, 0}, {3, 0}, {12, 4}});
  append(mesh, slab(1, 5, 12, 9));
  Result<Level> level = make_level(mesh);
  EXPECT_LT((*level->surface({}))->trace({9, 0, 7}, {9, 2.7F, 3}).fraction, 0.45F);
  EXPECT_EQ((*level->surface({}))->trace({3.3F, 0, 7}, {3.3F, 0.1F, 3}).clear, Answer::yes);
}

TEST(Exact, AKerbNearByDoesNotNarrowADoor) {
  for (int degrees = 1; degrees < 90; degrees += 8) {
    Mesh mesh = room({8, 0, 8}, 0.86F, static_cast<float>(degrees));
    append(mesh, slab(13, 1, 15, 3, 0.1F));
    Result<Level> level = make_level(mesh);
    EXPECT_TRUE(walks(*level, {13, 0, 13}, {6.6F, 0, 7}, {}, 12)) << degrees;
  }
}

TEST(Exact, ARampThatGoesThroughTheGroundIsJoinedToIt) {
  Mesh mesh = slab(-60, -60, 60, 60);
  append(mesh, quad({-42, -10, -50}, {-42, -10, 50}, {58, 10, 50}, {58, 10, -50}));
  Result<Level> level = make_level(mesh);
  EXPECT_TRUE(walks(*level, {2, 0, 8}, {28, 4, 8}, {}, 15));
}

TEST(Exact, ARoofOverASlopeKeepsItsOwnHeights) {
  Mesh mesh = quad({1, 0, 1}, {1, 0, 15}, {15, 8, 15}, {15, 8, 1});
  append(mesh, quad({1, 3, 1}, {1, 3, 15}, {15, 11, 15}, {15, 11, 1}));
  Result<Level> level = make_level(mesh);
  const Surface& surface = **level->surface({});
  EXPECT_NEAR(surface.trace({8, 4, 8}, {11.5F, 6, 3}).height, 6, 1e-4F);
  EXPECT_NEAR(surface.trace({8, 7, 8}, {11.5F, 9, 3}).height, 9, 1e-4F);
}

}  // namespace
}  // namespace maniple::test
