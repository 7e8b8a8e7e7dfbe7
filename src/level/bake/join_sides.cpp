#include "level/bake/join_sides.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace maniple::store {

void join_sides(Tile& tile, float tolerance) {
  std::multimap<std::array<float, 4>, std::pair<std::uint32_t, std::uint32_t>> walls;
  for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
    TilePolygon& polygon = tile.polygons[index];
    for (std::uint32_t side = 0; side < polygon.vertex_count; ++side) {
      if (polygon.neighbours[side] != kNoNeighbour) continue;
      const Vec3 from = polygon.vertices[side];
      const Vec3 to = polygon.vertices[(side + 1) % polygon.vertex_count];
      const auto [first, last] = walls.equal_range({to.x, to.z, from.x, from.z});
      const auto facing = std::find_if(first, last, [&](const auto& wall) {
        return std::abs(tile.polygons[wall.second.first].vertices[wall.second.second].y - to.y) < tolerance;
      });
      if (facing == last) {
        walls.insert({{from.x, from.z, to.x, to.z}, {index, side}});
        continue;
      }
      const auto [other, other_side] = facing->second;
      polygon.neighbours[side] = other;
      tile.polygons[other].neighbours[other_side] = index;
      walls.erase(facing);
    }
  }
}

}  // namespace maniple::store
