// A square of a level, baked for one build of body, as plain data.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "base/vec.hpp"

namespace maniple {

/// m. Every level and build has the same tiles, so that geometry can be added anywhere.
inline constexpr float kTileSide = 16;
/// m by which the tiles lie off the whole metres, where walls tend to be, so that no wall is on a cell's
/// edge.
inline constexpr float kTileShift = -1.0F / 256;

struct TileKey {
  int x = 0;
  int z = 0;

  Vec2 corner() const {
    return {static_cast<float>(x) * kTileSide + kTileShift, static_cast<float>(z) * kTileSide + kTileShift};
  }
  Vec2 far_corner() const { return TileKey{x + 1, z + 1}.corner(); }
  friend constexpr TileKey operator+(TileKey a, TileKey b) { return {a.x + b.x, a.z + b.z}; }
  friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

inline TileKey tile_at(Vec2 point) {
  return {floor_to_int((point.x - kTileShift) / kTileSide), floor_to_int((point.z - kTileShift) / kTileSide)};
}

using Triangle = std::array<Vec3, 3>;

/// As a polygon's neighbour: the side is a wall or a drop.
inline constexpr std::uint32_t kNoNeighbour = ~0U;
/// As a polygon's neighbour: the side lies exactly on the tile's border, and may lead into the next tile.
inline constexpr std::uint32_t kNextTile = ~0U - 1;

struct TilePolygon {
  std::array<Vec3, 6> vertices{};  ///< Convex, in Recast's order: the inside is on the left of each side.
  std::array<std::uint32_t, 6>
      neighbours{};  ///< Across the side from vertex i to i + 1: an index in the tile.
  std::uint32_t vertex_count = 0;
  std::uint32_t first_detail = 0;
  std::uint32_t detail_count = 0;  ///< With 0, the polygon's floor is the fan of its own vertices.
};

inline TilePolygon whole_square(TileKey key, float y) {
  const Vec2 near = key.corner();
  const Vec2 far = key.far_corner();
  return {.vertices = {{{near.x, y, near.z}, {near.x, y, far.z}, {far.x, y, far.z}, {far.x, y, near.z}}},
          .neighbours = {kNextTile, kNextTile, kNextTile, kNextTile},
          .vertex_count = 4};
}

/// m; a body walks over a narrower gap between floors.
inline constexpr double kWidestCrack = 0.1;

/// m. A body keeps a skin from each edge, and would jam in a narrower gap in a navmesh.
inline constexpr double kNarrowestGap = 0.04;

struct Tile {
  /// Whether the tile was baked without voxels. `first_detail` then indexes `floors`.
  bool is_exact() const { return cell == 0; }
  /// Whether the tile is one square polygon that leads into all four neighbours.
  bool is_open() const {
    return polygons.size() == 1 && polygons[0].vertex_count == 4 &&
           std::ranges::count(polygons[0].neighbours, kNextTile) == 4;
  }

  float cell = 0;  ///< m, the voxel size; 0 for an exact tile
  std::vector<TilePolygon> polygons;
  std::vector<Triangle> details;  ///< The polygons' rough heights.
  std::vector<Triangle> floors;   ///< The level's own triangles that feet go on, where they touch the tile.
};

}  // namespace maniple
