// A level's triangles, and the tiles that they touch.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "level/geometry/closed_meshes.hpp"
#include "level/store/tile_store.hpp"

namespace maniple::store {

struct Face {
  Triangle corners;
  std::uint32_t number = 0;  ///< The index in its mesh. A bake depends on the order of its triangles.
  Blocks blocks = Blocks::both;
  ClosedMesh closed_mesh = {};
};

inline Face face_of(const Mesh& mesh, std::uint32_t number) {
  const auto& [a, b, c] = mesh.triangles[number];
  return {{mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]},
          number,
          mesh.blocks.empty() ? Blocks::both : mesh.blocks[number]};
}

/// The closed mesh of each of the first `count` triangles. A triangle that blocks only sight has none.
std::vector<ClosedMesh> closed_meshes_in(const Mesh& mesh, std::size_t count);

/// Sorts the faces of several tiles by their numbers, and keeps one of each.
void drop_repeats(std::vector<Face>& faces);

/// A tile's corner, as messages give it.
std::string place_of(TileKey key);

/// The cross product of two sides: its length is twice the area.
std::array<double, 3> normal_of(const Triangle& triangle);

/// The Y of the unit normal: 1 for a level floor, 0 for a wall or a triangle without area.
float normal_y_of(const Triangle& triangle);

/// The `normal_y_of` a slope just steeper than any profile may ask for.
inline constexpr float kLeastNormalY = 0.05F;

inline bool can_be_floor(const Triangle& triangle) { return normal_y_of(triangle) > kLeastNormalY; }
inline bool can_be_floor(const Face& face) {
  return face.blocks != Blocks::sight && can_be_floor(face.corners);
}

/// m within which a triangle counts as touching a tile: well above the rounding of any coordinate.
inline constexpr float kTouchMargin = 1.0F / 32;

/// A tile and a margin round it, seen from above.
class Footprint {
 public:
  explicit Footprint(TileKey key, float margin = kTouchMargin);

  bool touches(const Region& region) const;
  bool touches(const Triangle& triangle) const;
  /// Whether the footprint is wholly inside a triangle that faces up.
  bool lies_within(const Triangle& triangle) const;

 private:
  double reach_past(Vec3 from, Vec3 to, double sign) const;

  double x_;  ///< Of the centre.
  double z_;
  double half_;
};

inline bool blocks_bodies_in(const Face& face, const Footprint& footprint) {
  return face.blocks != Blocks::sight && footprint.touches(face.corners);
}

Region bounds_of(const Triangle& triangle);

inline void widen(Heights& heights, const Triangle& triangle) {
  for (const Vec3 corner : triangle) {
    heights = {std::min(heights.low, corner.y), std::max(heights.high, corner.y)};
  }
}

/// The first and last tiles of column `x` that the triangle may touch.
std::pair<int, int> rows_under(const Triangle& triangle, int x);

/// Calls `action` with the key of each tile that the triangle touches.
template <class Action>
void for_tiles_under(const Triangle& triangle, const Action& action) {
  const Region bounds = bounds_of(triangle);
  const TileKey first = tile_at(flat(bounds.min) - Vec2{2 * kTouchMargin, 2 * kTouchMargin});
  const TileKey last = tile_at(flat(bounds.max) + Vec2{2 * kTouchMargin, 2 * kTouchMargin});
  for (int x = first.x; x <= last.x; ++x) {
    // A long, slanting triangle touches few of the tiles within its bounds.
    const auto [near, far] = last.z - first.z > 2 ? rows_under(triangle, x) : std::pair(first.z, last.z);
    for (int z = near; z <= far; ++z) {
      if (Footprint({x, z}).touches(triangle)) action(TileKey{x, z});
    }
  }
}

/// Calls `action` with the key of each tile in which the mesh may have floor, and with some more than once.
template <class Action>
void for_floor_tiles(const Mesh& mesh, const Action& action) {
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    if (const Face face = face_of(mesh, number); can_be_floor(face)) for_tiles_under(face.corners, action);
  }
}

}  // namespace maniple::store
