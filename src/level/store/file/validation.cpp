#include "level/store/file/validation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "level/bake/bake_settings.hpp"
#include "level/limits.hpp"

namespace maniple::store {
namespace {

bool within(float value, float low, float high) { return value >= low && value <= high; }
bool lies_in_world(const Triangle& triangle) { return std::ranges::all_of(triangle, in_world); }

bool is_valid_source_tile(const SourceTile& source_tile) {
  constexpr int kLast = static_cast<int>(kWorldExtent / kTileSide) + 1;
  const auto [x, z] = source_tile.key;
  return std::min(x, z) >= -kLast && std::max(x, z) <= kLast &&
         within(source_tile.heights.high, -kWorldExtent, kWorldExtent) &&
         within(source_tile.heights.low, -kWorldExtent, source_tile.heights.high);
}

bool lies_over(Vec3 point, TileKey key, float margin) {
  // Where Recast finds no height for a detail, it gives the highest that it can count.
  constexpr float kHighest = 1e6F;
  const Vec2 corner = key.corner();
  return within(point.x, corner.x - margin, corner.x + kTileSide + margin) &&
         within(point.z, corner.z - margin, corner.z + kTileSide + margin) &&
         within(point.y, -kHighest, kHighest);
}

bool is_valid_cost(const CostlyFloor& floor, const Manifest& manifest) {
  const auto [min, max] = floor.region;
  return manifest.find(floor.key) && is_floor_cost(floor.cost) && in_world(min) && min.x < max.x &&
         min.y == max.y && min.z < max.z && lies_over(min, floor.key, 0) && lies_over(max, floor.key, 0);
}

bool are_valid_lines(const std::vector<float>& lines) {
  return lines.size() >= 2 &&
         std::ranges::all_of(lines, [](float line) { return within(line, -kWorldExtent, kWorldExtent); }) &&
         std::ranges::adjacent_find(lines, std::greater_equal()) == lines.end();
}

bool is_valid_side(const Tile& tile, TileKey key, std::uint32_t index, std::uint32_t side) {
  const TilePolygon& polygon = tile.polygons[index];
  const Vec3 from = polygon.vertices[side];
  const Vec3 to = polygon.vertices[(side + 1) % polygon.vertex_count];
  const std::uint32_t across = polygon.neighbours[side];
  if (!lies_over(from, key, 0)) return false;
  if (across == kNoNeighbour) return true;
  if (across == kNextTile) {
    const auto on_side = [](float a, float b, float near) {
      return a == b && (a == near || a == near + kTileSide);
    };
    return on_side(from.x, to.x, key.corner().x) || on_side(from.z, to.z, key.corner().z);
  }
  if (across >= tile.polygons.size()) return false;
  const TilePolygon& other = tile.polygons[across];
  return std::ranges::count(std::span(other.neighbours).first(other.vertex_count), index) > 0;
}

}  // namespace

bool is_valid(const Manifest& manifest) {
  const auto is_box = [](const Region& box) { return in_world(box.min) && in_world(box.max); };
  const auto is_build = [](const Build& build) { return static_cast<bool>(check_build(build)); };
  const std::vector<SourceTile>& source_tiles = manifest.source_tiles;
  return (manifest.cell == 0 || within(manifest.cell, kSmallestCell, kLargestCell)) &&
         std::ranges::all_of(manifest.solids, is_box) && std::ranges::all_of(manifest.builds, is_build) &&
         !source_tiles.empty() && std::ranges::all_of(source_tiles, is_valid_source_tile) &&
         std::ranges::adjacent_find(source_tiles, std::greater_equal(), &SourceTile::key) ==
             source_tiles.end() &&
         std::ranges::is_sorted(manifest.costly_floors, {}, &CostlyFloor::key) &&
         std::ranges::all_of(manifest.costly_floors,
                             [&](const CostlyFloor& floor) { return is_valid_cost(floor, manifest); });
}

bool has_valid_lines(const HeightGrid& field) {
  return (field.xs.empty() && field.zs.empty()) ||
         (are_valid_lines(field.xs) && are_valid_lines(field.zs) && field.first_number <= kMostTriangles &&
          std::uint64_t{field.xs.size()} * field.zs.size() <= kMostHeights);
}

bool has_valid_heights(const HeightGrid& field) {
  return std::ranges::none_of(field.heights, [](float height) { return std::abs(height) > kWorldExtent; });
}

bool is_valid(std::span<const Face> faces) {
  return std::ranges::all_of(faces, [](const Face& face) {
    return lies_in_world(face.corners) && face.blocks <= Blocks::sight &&
           std::isfinite(face.closed_mesh.volume) && std::isfinite(face.closed_mesh.low);
  });
}

bool is_valid(const Tile& tile, TileKey key) {
  const auto has_valid_counts = [&](const TilePolygon& polygon) {
    return polygon.vertex_count >= 3 && polygon.vertex_count <= polygon.vertices.size() &&
           std::uint64_t{polygon.first_detail} + polygon.detail_count <=
               (tile.is_exact() ? tile.floors : tile.details).size();
  };
  const auto is_detail = [&](const Triangle& triangle) {
    return std::ranges::all_of(triangle, [&](Vec3 corner) { return lies_over(corner, key, kTileSide); });
  };
  const auto is_floor = [](const Triangle& triangle) {
    return lies_in_world(triangle) && can_be_floor(triangle);
  };
  if ((!tile.is_exact() && !within(tile.cell, kSmallestCell / 2, kTileSide)) ||
      !std::ranges::all_of(tile.polygons, has_valid_counts) ||
      !std::ranges::all_of(tile.details, is_detail) || !std::ranges::all_of(tile.floors, is_floor) ||
      (tile.floors.empty() && !tile.polygons.empty())) {
    return false;
  }
  for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
    for (std::uint32_t side = 0; side < tile.polygons[index].vertex_count; ++side) {
      if (!is_valid_side(tile, key, index, side)) return false;
    }
  }
  return true;
}

}  // namespace maniple::store
