// How a level is cut into square tiles for one build of body, and which triangles each tile needs.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/vec.hpp"
#include "maniple/level.hpp"

namespace maniple {

using Triangle = std::array<Vec3, 3>;

inline Triangle triangle_of(const Mesh& mesh, std::uint32_t index) {
  const auto& [a, b, c] = mesh.triangles[index];
  return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
}

/// The Y of the unit normal: 1 for a level floor, 0 for a wall or a triangle without area.
float uprightness(const Triangle& triangle);

/// An axis-aligned square in the ground plane.
struct Square {
  Vec2 centre;
  float half = 0;
};

/// Whether a triangle, seen from above, touches the square.
bool overlaps(const Triangle& triangle, const Square& square);

struct TileSource {
  int x = 0;
  int z = 0;
  std::vector<std::uint32_t> triangles;  ///< Those that touch the tile or its border.
  bool plain = false;  ///< One level triangle covers all that, with nothing else to consider.
};

struct Tiling {
  float cell = 0;                 ///< m
  int cells = 0;                  ///< Along a tile's side.
  int border = 0;                 ///< Cells of its neighbours that a tile's bake must see.
  Vec2 origin;                    ///< The low corner of tile (0, 0).
  float least_upright = 0;        ///< Of a triangle that this build can walk on.
  int width = 0;                  ///< Tiles along X.
  int depth = 0;                  ///< Tiles along Z.
  std::vector<TileSource> tiles;  ///< Only those with something to walk on, row by row.

  bool is_floor(const Triangle& triangle) const { return uprightness(triangle) >= least_upright; }
  float side() const { return cell * static_cast<float>(cells); }
  Vec2 corner(int x, int z) const {
    return origin + Vec2{static_cast<float>(x), static_cast<float>(z)} * side();
  }
};

/// With a `cell` of 0, chooses one that divides the radius.
Tiling cut_into_tiles(const Mesh& mesh, const Build& build, float cell);

}  // namespace maniple
