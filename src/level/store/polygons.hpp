// Turns Recast's regions into a tile's polygons.
#pragma once

#include "level/store/voxels.hpp"

namespace maniple::store {

/// Appends the polygons of the regions in `open`. An outline may stray from its voxels by `outline_error`
/// cells. False if Recast gives up.
bool trace_polygons(rcContext& context, rcCompactHeightfield& open, TileKey key, const Recipe& recipe,
                    float outline_error, Tile& tile);

}  // namespace maniple::store
