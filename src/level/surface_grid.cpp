#include "level/surface_grid.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace maniple {
namespace {

constexpr int kCells = 16;
constexpr int kPlainCells = 4;
constexpr float kFurthestOpen = 8;    // m; under a tile's side, so that only next tiles' edges count
constexpr float kLongestEdge = 1.5F;  // m
constexpr float kLeastUpright = 0.05F;

/// A tile's edges, cut into pieces whose ends lie on the floor.
std::vector<Edge> edges_of_tile(const NavMesh& navmesh, std::size_t tile) {
  std::vector<Edge> pieces;
  std::vector<Edge> whole;
  for (PolygonIndex polygon = navmesh.first_of_tile(tile); polygon < navmesh.first_of_tile(tile + 1);
       ++polygon) {
    whole.clear();
    navmesh.append_edges(polygon, whole);
    const bool level = navmesh.polygons()[polygon].low == navmesh.polygons()[polygon].high;
    for (const Edge& edge : whole) {
      const float size = distance(edge.from, edge.to);
      if (size < 1e-4F) continue;
      const int count = level ? 1 : ceil_to_int(size / kLongestEdge);
      const auto on_floor = [&](int piece) {
        const Vec3 at = piece == count
                            ? edge.to
                            : lerp(edge.from, edge.to, static_cast<float>(piece) / static_cast<float>(count));
        return raised(flat(at), navmesh.nearest_on(polygon, at).y);
      };
      for (int piece = 0; piece < count; ++piece) pieces.push_back({on_floor(piece), on_floor(piece + 1)});
    }
  }
  return pieces;
}

Floor floor_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec2 u = between(a, b);
  const Vec2 v = between(a, c);
  const float scale = 1 / cross(u, v);
  const Vec2 to_u = right_of(v) * -scale;
  const Vec2 to_v = right_of(u) * scale;
  return {a, to_u, to_v, to_u * (b.y - a.y) + to_v * (c.y - a.y)};
}

/// Fills one tile's grid.
class TileBuilder {
 public:
  TileBuilder(const Tiling& tiling, std::uint32_t number, GridTile& tile)
      : tile_(tile),
        corner_(tiling.corner(tiling.tiles[number].x, tiling.tiles[number].z)),
        side_(tiling.side()) {
    tile.cells = tiling.tiles[number].plain ? kPlainCells : kCells;
    size_ = side_ / static_cast<float>(tile.cells);
    for (int z = 0; z < tile.cells; ++z) {
      for (int x = 0; x < tile.cells; ++x) {
        const Vec2 centre =
            corner_ + Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(z) + 0.5F} * size_;
        tile.grid.push_back({.centre = centre, .open = kFurthestOpen, .tile = number});
      }
    }
    lists_.resize(tile.grid.size());
  }

  void add_polygon(const Polygon& polygon, PolygonIndex index) {
    const std::span<const Vec3> corners = polygon.corners();
    for_cells(corners, kSlack, [&](std::size_t cell) {
      for (std::size_t i = 2; i < corners.size(); ++i) {
        if (!overlaps({corners[0], corners[i - 1], corners[i]}, square_of(cell))) continue;
        lists_[cell].polygons.push_back(index);
        return;
      }
    });
  }

  void add_edge(const Edge& edge) {
    const auto index = static_cast<std::uint32_t>(tile_.edges.size());
    bool listed = false;
    for_cells(std::array{edge.from, edge.to}, kFurthestOpen, [&](std::size_t cell) {
      GridCell& here = tile_.grid[cell];
      here.open = std::min(here.open, length(to_segment(raised(here.centre), edge.from, edge.to)));
      if (!overlaps({edge.from, edge.to, edge.to}, square_of(cell, SurfaceGrid::kEdgeMargin))) return;
      lists_[cell].edges.push_back(index);
      listed = true;
    });
    if (listed) tile_.edges.push_back(edge);
  }

  void add_floor(const Triangle& triangle) {
    const auto index = static_cast<std::uint32_t>(tile_.floors.size());
    tile_.floors.push_back(floor_of(triangle));
    for_cells(triangle, kSlack, [&](std::size_t cell) {
      if (overlaps(triangle, square_of(cell))) lists_[cell].floors.push_back(index);
    });
  }

  void finish() {
    for (std::size_t cell = 0; cell < lists_.size(); ++cell) {
      const auto append = [&](const std::vector<std::uint32_t>& list) {
        tile_.entries.insert(tile_.entries.end(), list.begin(), list.end());
        return static_cast<std::uint32_t>(tile_.entries.size());
      };
      GridCell& here = tile_.grid[cell];
      here.polygons = static_cast<std::uint32_t>(tile_.entries.size());
      here.edges = append(lists_[cell].polygons);
      here.floors = append(lists_[cell].edges);
      here.end = append(lists_[cell].floors);
      levels_.push_back(level_of(cell));
    }
    for (std::size_t cell = 0; cell < lists_.size(); ++cell) measure_flat(cell);
  }

 private:
  static constexpr float kSlack = 0.01F;  // m; rounding may put a point in the next cell

  struct Lists {
    std::vector<std::uint32_t> polygons;
    std::vector<std::uint32_t> edges;
    std::vector<std::uint32_t> floors;
  };

  Square square_of(std::size_t cell, float margin = 0) const {
    return {tile_.grid[cell].centre, size_ / 2 + kSlack + margin};
  }

  template <class Action>
  void for_cells(std::span<const Vec3> points, float margin, const Action& action) const {
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec3::x);
    const auto [near, far] = std::ranges::minmax(points, {}, &Vec3::z);
    const auto first = [&](float offset) { return std::max(0, floor_to_int((offset - margin) / size_)); };
    const auto last = [&](float offset) {
      return std::min(tile_.cells - 1, floor_to_int((offset + margin) / size_));
    };
    for (int z = first(near.z - corner_.z); z <= last(far.z - corner_.z); ++z) {
      for (int x = first(left.x - corner_.x); x <= last(right.x - corner_.x); ++x) {
        action(static_cast<std::size_t>(z) * tile_.cells + x);
      }
    }
  }

  /// The height of the cell's floors, if they are all level and at one height.
  std::optional<float> level_of(std::size_t cell) const {
    if (lists_[cell].floors.empty()) return std::nullopt;
    const float height = tile_.floors[lists_[cell].floors.front()].origin.y;
    const auto agrees = [&](std::uint32_t index) {
      return tile_.floors[index].origin.y == height && tile_.floors[index].gradient == Vec2{};
    };
    return std::ranges::all_of(lists_[cell].floors, agrees) ? std::optional(height) : std::nullopt;
  }

  void measure_flat(std::size_t cell) {
    const std::optional<float> level = levels_[cell];
    if (!level) return;
    GridCell& here = tile_.grid[cell];
    const Vec2 within = here.centre - corner_;
    here.height = *level;
    here.flat = std::min({within.x, within.z, side_ - within.x, side_ - within.z});
    for_cells(std::array{raised(here.centre)}, here.flat, [&](std::size_t other) {
      if (levels_[other] == level) return;
      const Vec2 apart = tile_.grid[other].centre - here.centre;
      here.flat = std::min(here.flat, std::max(std::abs(apart.x), std::abs(apart.z)) - size_ / 2);
    });
  }

  GridTile& tile_;
  Vec2 corner_;
  float side_;
  float size_ = 0;
  std::vector<Lists> lists_;
  std::vector<std::optional<float>> levels_;
};

}  // namespace

template <class Action>
void SurfaceGrid::for_tiles_round(const TileSource& tile, const Action& action) const {
  for (int z = std::max(tile.z - 1, 0); z <= std::min(tile.z + 1, static_cast<int>(extent_.z) - 1); ++z) {
    for (int x = std::max(tile.x - 1, 0); x <= std::min(tile.x + 1, width_ - 1); ++x) {
      const std::uint32_t number = numbers_[static_cast<std::size_t>(z) * width_ + x];
      if (number != kNoTile) action(number);
    }
  }
}

SurfaceGrid::SurfaceGrid(const Mesh& mesh, const Tiling& tiling, const NavMesh& navmesh,
                         const ParallelFor& parallel_for)
    : origin_(tiling.origin),
      extent_{static_cast<float>(tiling.width), static_cast<float>(tiling.depth)},
      per_metre_(1 / tiling.side()),
      width_(tiling.width),
      numbers_(static_cast<std::size_t>(tiling.width) * tiling.depth, kNoTile),
      tiles_(tiling.tiles.size()) {
  const auto number_at = [&](int x, int z) -> std::uint32_t& {
    return numbers_[static_cast<std::size_t>(z) * width_ + x];
  };
  for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile)
    number_at(tiling.tiles[tile].x, tiling.tiles[tile].z) = tile;

  std::vector<std::vector<Edge>> edges(tiles_.size());
  for_each_index(parallel_for, tiles_.size(),
                 [&](std::size_t tile) { edges[tile] = edges_of_tile(navmesh, tile); });
  for_each_index(parallel_for, tiles_.size(), [&](std::size_t tile) {
    const TileSource& source = tiling.tiles[tile];
    TileBuilder builder(tiling, static_cast<std::uint32_t>(tile), tiles_[tile]);
    for (PolygonIndex index = navmesh.first_of_tile(tile); index < navmesh.first_of_tile(tile + 1); ++index) {
      builder.add_polygon(navmesh.polygons()[index], index);
    }
    for_tiles_round(source, [&](std::uint32_t other) {
      for (const Edge& edge : edges[other]) builder.add_edge(edge);
    });
    for (const std::uint32_t index : source.triangles) {
      const Triangle triangle = triangle_of(mesh, index);
      if (uprightness(triangle) > kLeastUpright) builder.add_floor(triangle);
    }
    builder.finish();
  });
  join_level_tiles(tiling);
}

/// A tile measures `flat` only up to its own sides. Where it and all those round it are level, that is no
/// limit.
void SurfaceGrid::join_level_tiles(const Tiling& tiling) {
  std::vector<std::optional<float>> levels;
  levels.reserve(tiles_.size());
  for (const GridTile& tile : tiles_) {
    const float height = tile.floors.front().origin.y;
    const auto agrees = [&](const Floor& floor) {
      return floor.origin.y == height && floor.gradient == Vec2{};
    };
    levels.push_back(std::ranges::all_of(tile.floors, agrees) ? std::optional(height) : std::nullopt);
  }
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    bool joins = levels[tile].has_value();
    for_tiles_round(tiling.tiles[tile],
                    [&](std::uint32_t other) { joins = joins && levels[other] == levels[tile]; });
    for (GridCell& cell : tiles_[tile].grid) {
      if (joins && cell.flat > 0) cell.flat = tiling.side();
    }
  }
}

}  // namespace maniple
