#pragma once

#include <vector>

#include "level/geometry/tile.hpp"
#include "maniple/result.hpp"
#include "maniple/scenery.hpp"

namespace maniple::store {

/// Holds a checked mesh to the limits on triangles and tiles. Two triangles can cover 16 million tiles, so
/// this keeps only a bit for each, and stops as soon as it knows.
Status check_spread(const Mesh& mesh);

/// The same, and gives the tiles that the mesh touches, in order.
Result<std::vector<TileKey>> tiles_under(const Mesh& mesh);

Error too_many_tiles();

}  // namespace maniple::store
