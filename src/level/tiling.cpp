#include "level/tiling.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr float kLargestTile = 16;  // m
// At this cell a body keeps its radius from a wall to within 0.1 m, and a door half as wide again as the
// body stays open at any angle.
constexpr float kFineCell = 0.05F;
constexpr float kFinestCell = 0.035F;
// Beyond about five seconds of baking, the chosen cell grows, up to half of the radius.
constexpr float kCellsWorthBaking = 2.5e7F;
// Walls are usually built on round coordinates. With the grid a little off them, rounding cannot decide
// which cell they fall in.
constexpr float kGridOffset = 0.03F;  // cells

/// How far the square's nearest (`sign` -1) or furthest (+1) corner lies to the right of a line, scaled.
float reach_past(Vec3 from, Vec3 to, const Square& square, float sign) {
  const Vec2 along = between(from, to);
  return cross(along, square.centre - flat(from)) +
         sign * square.half * (std::abs(along.x) + std::abs(along.z));
}

bool covers(const Triangle& triangle, const Square& square) {
  const auto& [a, b, c] = triangle;
  return reach_past(b, a, square, -1) >= 0 && reach_past(c, b, square, -1) >= 0 &&
         reach_past(a, c, square, -1) >= 0;
}

Square with_border(const Tiling& tiling, int x, int z) {
  const float half = tiling.side() / 2;
  return {tiling.corner(x, z) + Vec2{half, half}, half + static_cast<float>(tiling.border) * tiling.cell};
}

bool is_plain(const Mesh& mesh, const TileSource& tile, const Square& square) {
  const auto faces_up = [&](std::uint32_t index) { return uprightness(triangle_of(mesh, index)) > 0; };
  if (std::ranges::count_if(tile.triangles, faces_up) != 1) return false;
  const Triangle floor = triangle_of(mesh, *std::ranges::find_if(tile.triangles, faces_up));
  const auto lies_under = [&](std::uint32_t index) {
    return std::ranges::all_of(triangle_of(mesh, index), [&](Vec3 corner) { return corner.y <= floor[0].y; });
  };
  return floor[0].y == floor[1].y && floor[0].y == floor[2].y && covers(floor, square) &&
         std::ranges::all_of(tile.triangles, lies_under);
}

Tiling empty_grid(const Mesh& mesh, const Build& build, float cell) {
  const MeshSummary bounds = summarise(mesh);
  Tiling tiling{.cell = cell, .cells = floor_to_int(kLargestTile / cell + 0.01F)};
  tiling.least_upright = rotation(radians(build.slope)).x - 1e-4F;
  tiling.border = ceil_to_int(build.radius / cell) + 3;
  const auto first = [&](float low) {
    return static_cast<float>(floor_to_int(low / tiling.side())) * tiling.side() - kGridOffset * cell;
  };
  tiling.origin = {first(bounds.min.x), first(bounds.min.z)};
  tiling.width = floor_to_int((bounds.max.x - tiling.origin.x) / tiling.side()) + 1;
  tiling.depth = floor_to_int((bounds.max.z - tiling.origin.z) / tiling.side()) + 1;
  return tiling;
}

Tiling cut_with_cell(const Mesh& mesh, const Build& build, float cell) {
  Tiling tiling = empty_grid(mesh, build, cell);
  const float border = static_cast<float>(tiling.border) * cell;
  const auto tile_at = [&](float offset, int count) {
    return std::clamp(floor_to_int(offset / tiling.side()), 0, count - 1);
  };
  std::map<std::pair<int, int>, std::vector<std::uint32_t>> bins;
  for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
    const Triangle triangle = triangle_of(mesh, index);
    const auto [x0, x1] = std::minmax({triangle[0].x, triangle[1].x, triangle[2].x});
    const auto [z0, z1] = std::minmax({triangle[0].z, triangle[1].z, triangle[2].z});
    const int last_x = tile_at(x1 + border - tiling.origin.x, tiling.width);
    const int last_z = tile_at(z1 + border - tiling.origin.z, tiling.depth);
    for (int z = tile_at(z0 - border - tiling.origin.z, tiling.depth); z <= last_z; ++z) {
      for (int x = tile_at(x0 - border - tiling.origin.x, tiling.width); x <= last_x; ++x) {
        if (overlaps(triangle, with_border(tiling, x, z))) bins[{z, x}].push_back(index);
      }
    }
  }
  for (auto& [place, triangles] : bins) {
    const auto is_floor = [&](std::uint32_t index) { return tiling.is_floor(triangle_of(mesh, index)); };
    if (std::ranges::none_of(triangles, is_floor)) continue;
    TileSource& tile = tiling.tiles.emplace_back(TileSource{place.second, place.first, std::move(triangles)});
    tile.plain = is_plain(mesh, tile, with_border(tiling, tile.x, tile.z));
  }
  return tiling;
}

}  // namespace

float uprightness(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const std::array<double, 3> u = {b.x - a.x, b.y - a.y, b.z - a.z};
  const std::array<double, 3> v = {c.x - a.x, c.y - a.y, c.z - a.z};
  const double x = u[1] * v[2] - u[2] * v[1];
  const double y = u[2] * v[0] - u[0] * v[2];
  const double z = u[0] * v[1] - u[1] * v[0];
  const double size = std::sqrt(x * x + y * y + z * z);
  return size > 0 ? static_cast<float>(y / size) : 0;
}

bool overlaps(const Triangle& triangle, const Square& square) {
  auto [a, b, c] = triangle;
  const auto [x0, x1] = std::minmax({a.x, b.x, c.x});
  const auto [z0, z1] = std::minmax({a.z, b.z, c.z});
  if (x0 > square.centre.x + square.half || x1 < square.centre.x - square.half ||
      z0 > square.centre.z + square.half || z1 < square.centre.z - square.half) {
    return false;
  }
  if (cross(between(a, b), between(a, c)) < 0) std::swap(b, c);
  // A wall is a line from above, and its winding is rounding noise; a square that straddles it passes anyway.
  return reach_past(a, b, square, 1) >= 0 && reach_past(b, c, square, 1) >= 0 &&
         reach_past(c, a, square, 1) >= 0;
}

Tiling cut_into_tiles(const Mesh& mesh, const Build& build, float cell) {
  if (cell > 0) return cut_with_cell(mesh, build, cell);
  const int finest = std::max(1, floor_to_int(build.radius / kFinestCell));
  const int parts = std::min(std::clamp(ceil_to_int(build.radius / kFineCell - 0.01F), 4, 16), finest);
  Tiling fine = cut_with_cell(mesh, build, build.radius / static_cast<float>(parts));
  const auto busy = static_cast<float>(std::ranges::count(fine.tiles, false, &TileSource::plain));
  const float excess = std::sqrt(busy / kCellsWorthBaking) * static_cast<float>(fine.cells);
  if (excess <= 1 || parts <= 2) return fine;
  const int fewer = std::max(2, floor_to_int(static_cast<float>(parts) / excess));
  return cut_with_cell(mesh, build, build.radius / static_cast<float>(fewer));
}

}  // namespace maniple
