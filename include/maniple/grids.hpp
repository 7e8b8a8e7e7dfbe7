// Ground that a game keeps on a grid: a height field, or a map of tiles.
//
// In a host's space, columns run along +X. Rows run along +Z if Y is up, and along +Y if Z is up.
#pragma once

#include <cstdint>
#include <vector>

#include "maniple/types.hpp"

namespace maniple {

/// Heights at the corners of a grid of rectangles. Each rectangle is two triangles, whose shared side runs
/// from its first corner to its last.
struct HeightField {
  std::uint32_t columns = 0;  ///< Of heights: at least 2, or 0 for no field.
  std::uint32_t rows = 0;
  /// m above `origin`, row by row. A NaN is a hole, which takes away every triangle that it is a corner of.
  std::vector<float> heights = {};
  Vec3 origin = {};          ///< Of the first height.
  float column_spacing = 1;  ///< m
  float row_spacing = 1;     ///< m
};

/// As a tile's cost: it is a wall.
inline constexpr float kBlockedTile = 0;

/// Level ground in square tiles, each open or blocked.
struct TileGrid {
  std::uint32_t columns = 0;  ///< 0 for no grid.
  std::uint32_t rows = 0;
  /// Row by row: `kBlockedTile`, or what a metre counts as when a path is chosen, which is at least 1.
  std::vector<float> costs = {};
  Vec3 origin = {};       ///< The outer corner of the first tile, on the floor.
  float tile_size = 1;    ///< m
  float wall_height = 3;  ///< m to which blocked tiles stop sight. With 0 they are pits.
};

}  // namespace maniple
