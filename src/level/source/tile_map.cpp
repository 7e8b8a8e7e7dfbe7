#include "level/source/tile_map.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "level/geometry/boxes.hpp"
#include "level/limits.hpp"
#include "maniple/world.hpp"

namespace maniple::store {
namespace {

/// Squares of one value, side by side in a row, and alike in every row since `first_row`.
struct Run {
  int begin = 0;
  int end = 0;
  float value = 0;
  int first_row = 0;
};

int columns_of(const TileMap& map) { return static_cast<int>(map.lines.xs.size()) - 1; }
int rows_of(const TileMap& map) { return static_cast<int>(map.lines.zs.size()) - 1; }

float cost_at(const TileMap& map, int column, int row) {
  return map.costs[static_cast<std::size_t>(row) * columns_of(map) + column];
}

bool is_on_map(const TileMap& map, int column, int row) {
  return column >= 0 && column < columns_of(map) && row >= 0 && row < rows_of(map);
}

/// Squares outside the map are not blocked.
bool is_blocked(const TileMap& map, int column, int row) {
  return is_on_map(map, column, row) && cost_at(map, column, row) == kBlockedTile;
}

template <class Value>
std::vector<Run> runs_in(int row, int columns, const Value& value_at) {
  std::vector<Run> runs;
  for (int column = 0; column < columns; ++column) {
    const auto value = static_cast<float>(value_at(column, row));
    if (value == 0) continue;
    if (runs.empty() || runs.back().end != column || runs.back().value != value)
      runs.push_back({column, column, value, row});
    ++runs.back().end;
  }
  return runs;
}

/// Covers the squares whose value is not 0 with level rectangles of one value each, and calls `action` with
/// each rectangle and its value.
template <class Value, class Action>
void for_rectangles(const TileMap& map, const Value& value_at, const Action& action) {
  const GridLines& lines = map.lines;
  std::vector<Run> before;
  for (int row = 0; row <= rows_of(map); ++row) {
    std::vector<Run> runs = runs_in(row, row < rows_of(map) ? columns_of(map) : 0, value_at);
    auto next = runs.begin();
    for (const Run& run : before) {
      while (next != runs.end() && next->begin < run.begin) ++next;
      if (next != runs.end() && next->begin == run.begin && next->end == run.end &&
          next->value == run.value) {
        next->first_row = run.first_row;
      } else {
        action(Region{{lines.xs[run.begin], lines.y, lines.zs[run.first_row]},
                      {lines.xs[run.end], lines.y, lines.zs[row]}},
               run.value);
      }
    }
    before = std::move(runs);
  }
}

/// Calls `action` with an inward-facing wall along each side of a square that `has_wall` picks. `has_wall`
/// gets the column and row of the square, and then those of its neighbour across the side.
template <class Test, class Action>
void for_walls(const TileMap& map, const Test& has_wall, const Action& action) {
  // The neighbour across the side that starts at each of `corners_of`.
  constexpr std::array<std::array<int, 2>, 4> kAcross = {{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
  const float top = map.lines.y + map.wall_height;
  for (std::size_t side = 0; side < 4; ++side) {
    const auto has_this_wall = [&](int column, int row) {
      return has_wall(column, row, column + kAcross[side][0], row + kAcross[side][1]);
    };
    for_rectangles(map, has_this_wall, [&](const Region& floor, float) {
      const Vec3 from = corners_of(floor)[side];
      const Vec3 to = corners_of(floor)[(side + 1) % 4];
      action(Quad{to, from, Vec3{from.x, top, from.z}, Vec3{to.x, top, to.z}});
    });
  }
}

template <class Action>
void for_quads(const TileMap& map, const Action& action) {
  const auto is_open = [&](int column, int row) { return cost_at(map, column, row) != kBlockedTile; };
  for_rectangles(map, is_open, [&](const Region& floor, float) { action(corners_of(floor)); });
  if (map.wall_height == 0) return;
  const auto meets_blocked = [&](int column, int row, int next_column, int next_row) {
    return is_open(column, row) && is_blocked(map, next_column, next_row);
  };
  for_walls(map, meets_blocked, action);
}

Status check_grid(const TileGrid& grid) {
  if (grid.columns == 0 || grid.rows == 0) {
    return Error{ErrorCode::invalid_argument, "tile_grid has " + with_commas(grid.columns) + " columns and " +
                                                  with_commas(grid.rows) +
                                                  " rows; it needs at least 1 of each"};
  }
  for (const Status& valid :
       {check_count("tile_grid", "costs", grid.columns, grid.rows, grid.costs.size(), kMostGridTiles),
        check_spacing("tile_grid.tile_size", grid.tile_size)}) {
    if (!valid) return valid;
  }
  const auto wrong = std::ranges::find_if_not(
      grid.costs, [](float cost) { return cost == kBlockedTile || is_floor_cost(cost); });
  if (wrong == grid.costs.end()) return Done{};
  return Error{ErrorCode::invalid_argument,
               "tile_grid has a cost of " + text(*wrong) + " " +
                   place_in_grid(static_cast<std::size_t>(wrong - grid.costs.begin()), grid.columns) +
                   "; it must be 0 for a blocked tile, or from 1 to " + text(kMostFloorCost)};
}

}  // namespace

Result<TileMap> make_tile_map(TileGrid grid, const Space& space) {
  if (grid.columns == 0 && grid.costs.empty()) return TileMap{};
  if (const Status valid = check_grid(grid); !valid) return valid.error();
  Result<GridLines> lines = make_grid_lines(
      {"tile_grid", grid.origin, grid.columns + 1, grid.rows + 1, grid.tile_size, grid.tile_size}, space);
  if (!lines) return lines.error();
  const bool walls_fit = grid.wall_height >= 0 && lines->y + grid.wall_height <= kWorldExtent;
  if (!walls_fit) {
    return Error{ErrorCode::invalid_argument, "tile_grid.wall_height is " + text(grid.wall_height) +
                                                  "; it must be from 0 to " + text(kWorldExtent - lines->y) +
                                                  " metres"};
  }
  lines->reorder(grid.costs, grid.columns);
  return TileMap{std::move(*lines), std::move(grid.costs), grid.wall_height};
}

Status append_triangles(const TileMap& map, Mesh& mesh) {
  std::size_t quads = 0;
  for_quads(map, [&](const Quad&) { ++quads; });
  if (2 * quads > kMostTriangles) {
    return Error{ErrorCode::bad_level, "tile_grid needs " + with_commas(2 * quads) +
                                           " triangles for its floors and walls, and the limit is " +
                                           with_commas(kMostTriangles) +
                                           "; make it smaller, or clear away lone blocked tiles"};
  }
  mesh.vertices.reserve(mesh.vertices.size() + 4 * quads);
  mesh.triangles.reserve(mesh.triangles.size() + 2 * quads);
  for_quads(map, [&](const Quad& corners) { append_quad(mesh, corners); });
  return Done{};
}

std::vector<Quad> wall_covers_of(const TileMap& map) {
  std::vector<Quad> covers;
  if (map.wall_height == 0) return covers;
  const auto is_wall = [&](int column, int row) { return is_blocked(map, column, row); };
  for_rectangles(map, is_wall, [&](Region top, float) {
    top.min.y = top.max.y = map.lines.y + map.wall_height;
    covers.push_back(corners_of(top));
  });
  const auto meets_edge = [&](int column, int row, int next_column, int next_row) {
    return !is_on_map(map, next_column, next_row) && is_wall(column, row);
  };
  for_walls(map, meets_edge,
            [&](const Quad& inward) { covers.push_back({inward[3], inward[2], inward[1], inward[0]}); });
  return covers;
}

Quad corners_of(const Region& floor) {
  const auto [min, max] = floor;
  return {min, Vec3{min.x, min.y, max.z}, max, Vec3{max.x, min.y, min.z}};
}

std::vector<CostlyFloor> costly_floors_of(const TileMap& map) {
  const auto cost_over_one = [&](int column, int row) {
    const float cost = cost_at(map, column, row);
    return cost > 1 ? cost : 0;
  };
  std::vector<CostlyFloor> floors;
  for_rectangles(map, cost_over_one, [&](const Region& whole, float cost) {
    const auto [min, max] = whole;
    const TileKey first = tile_at(flat(min) - Vec2{kTouchMargin, kTouchMargin});
    const TileKey last = tile_at(flat(max) + Vec2{kTouchMargin, kTouchMargin});
    for (TileKey key = first; key.x <= last.x; ++key.x) {
      for (key.z = first.z; key.z <= last.z; ++key.z) {
        const Region part = {
            {std::max(min.x, key.corner().x), min.y, std::max(min.z, key.corner().z)},
            {std::min(max.x, key.far_corner().x), max.y, std::min(max.z, key.far_corner().z)}};
        if (part.min.x < part.max.x && part.min.z < part.max.z) floors.push_back({key, part, cost});
      }
    }
  });
  std::ranges::stable_sort(floors, {}, &CostlyFloor::key);
  return floors;
}

}  // namespace maniple::store
