#pragma once

#include <vector>

#include "level/geometry/tile.hpp"
#include "maniple/result.hpp"
#include "maniple/scenery.hpp"

namespace maniple::store {

/// Checks a valid mesh against the limits on triangles and tiles. Two triangles can cover 16 million tiles,
/// so this keeps only one bit a tile, and stops at the limit.
Status check_tile_coverage(const Mesh& mesh);

/// The same, and gives the tiles that the mesh touches, in order.
Result<std::vector<TileKey>> tiles_under(const Mesh& mesh);

Error too_many_tiles();

}  // namespace maniple::store
