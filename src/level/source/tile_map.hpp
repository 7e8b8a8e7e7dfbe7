// A host's `TileGrid` as floors, walls and costs. Its squares are not the store's tiles of 16 m.
#pragma once

#include <vector>

#include "level/source/grid_lines.hpp"
#include "level/source/source.hpp"
#include "maniple/grids.hpp"

namespace maniple::store {

/// In Maniple's own space. With no grid, every list is empty.
struct TileMap {
  GridLines lines;
  std::vector<float> costs;  ///< Row by row, in the order of `lines`.
  float wall_height = 0;     ///< m
};

/// Checks the grid, and takes its costs over.
Result<TileMap> make_tile_map(TileGrid grid, const Space& space);

/// Floor under the open squares, and a wall without a top where one meets a blocked square. Both are merged
/// into rectangles. More triangles than a level may have is an error.
Status append_triangles(const TileMap& map, Mesh& mesh);

/// The faces that the walls lack: their tops, and their sides along the map's edge.
std::vector<Quad> wall_covers_of(const TileMap& map);

/// The corners of a level rectangle, anticlockwise from above, from the low corner.
Quad corners_of(const Region& floor);

/// In the order of their keys.
std::vector<CostlyFloor> costly_floors_of(const TileMap& map);

}  // namespace maniple::store
