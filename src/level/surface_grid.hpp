// What lies in each square metre of a surface: polygons, edges and the level's own floor triangles. A walking
// body's questions are answered from one cell, so it need not remember a polygon.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "level/navmesh.hpp"

namespace maniple {

/// A triangle of the level that faces up. Feet go on these, since a navmesh only approximates their height.
struct Floor {
  Vec3 origin;
  Vec2 to_u;  ///< An offset from the origin, dotted with these, gives barycentric coordinates.
  Vec2 to_v;
  Vec2 gradient;

  std::optional<float> height_at(Vec3 point) const {
    constexpr float kSeam = 1e-3F;
    const Vec2 offset = between(origin, point);
    const float u = dot(offset, to_u);
    const float v = dot(offset, to_v);
    if (u < -kSeam || v < -kSeam || u + v > 1 + kSeam) return std::nullopt;
    return origin.y + dot(offset, gradient);
  }
};

struct GridCell {
  Vec2 centre;
  float open = 0;  ///< m from the centre to the nearest edge on any storey, up to a limit
  float flat = 0;  ///< m from the centre in which every floor is level, at `height`
  float height = 0;
  std::uint32_t tile = 0;
  /// Where its lists start in the tile's `entries`; each ends where the next starts.
  std::uint32_t polygons = 0;
  std::uint32_t edges = 0;
  std::uint32_t floors = 0;
  std::uint32_t end = 0;
};

struct GridTile {
  int cells = 0;  ///< Along a side.
  std::vector<GridCell> grid;
  std::vector<std::uint32_t> entries;
  std::vector<Edge>
      edges;  ///< Its own and its neighbours' near it, in pieces short enough to follow the floor.
  std::vector<Floor> floors;
};

class SurfaceGrid {
 public:
  /// A cell lists every edge within this many metres of it.
  static constexpr float kEdgeMargin = 0.5F;
  /// No cell is narrower than this many metres.
  static constexpr float kLeastCell = 0.85F;

  SurfaceGrid(const Mesh& mesh, const Tiling& tiling, const NavMesh& navmesh,
              const ParallelFor& parallel_for);

  /// Null where there is no tile.
  const GridCell* cell_at(Vec2 point) const {
    const Vec2 place = (point - origin_) * per_metre_;
    const bool inside = place.x >= 0 && place.z >= 0 && place.x < extent_.x && place.z < extent_.z;
    if (!inside) return nullptr;
    const int x = static_cast<int>(place.x);
    const int z = static_cast<int>(place.z);
    const std::uint32_t number = numbers_[static_cast<std::size_t>(z) * width_ + x];
    if (number == kNoTile) return nullptr;
    const GridTile& tile = tiles_[number];
    const Vec2 within =
        (place - Vec2{static_cast<float>(x), static_cast<float>(z)}) * static_cast<float>(tile.cells);
    return &tile.grid[static_cast<int>(within.z) * tile.cells + static_cast<int>(within.x)];
  }

  /// Calls `action` with every cell that touches the square round a point, with some of them more than once.
  template <class Action>
  void for_cells_near(Vec2 point, float reach, const Action& action) const {
    const int steps = ceil_to_int(2 * reach / kLeastCell);
    const float stride = steps > 0 ? 2 * reach / static_cast<float>(steps) : 0;
    const GridCell* last = nullptr;
    for (int z = 0; z <= steps; ++z) {
      for (int x = 0; x <= steps; ++x) {
        const Vec2 offset = Vec2{static_cast<float>(x), static_cast<float>(z)} * stride - Vec2{reach, reach};
        const GridCell* cell = cell_at(point + offset);
        if (cell != nullptr && cell != last) action(*cell);
        last = cell;
      }
    }
  }

  const GridTile& tile_of(const GridCell& cell) const { return tiles_[cell.tile]; }
  std::span<const std::uint32_t> polygons(const GridCell& cell) const {
    return list(cell, cell.polygons, cell.edges);
  }
  std::span<const std::uint32_t> edges(const GridCell& cell) const {
    return list(cell, cell.edges, cell.floors);
  }
  std::span<const std::uint32_t> floors(const GridCell& cell) const {
    return list(cell, cell.floors, cell.end);
  }

 private:
  static constexpr std::uint32_t kNoTile = ~0U;

  /// Calls `action` with the number of the tile, and of each that touches it.
  template <class Action>
  void for_tiles_round(const TileSource& tile, const Action& action) const;
  void join_level_tiles(const Tiling& tiling);

  std::span<const std::uint32_t> list(const GridCell& cell, std::uint32_t begin, std::uint32_t end) const {
    return {tiles_[cell.tile].entries.data() + begin, end - begin};
  }

  Vec2 origin_;
  Vec2 extent_;  ///< In tiles.
  float per_metre_;
  int width_;
  std::vector<std::uint32_t> numbers_;
  std::vector<GridTile> tiles_;
};

}  // namespace maniple
