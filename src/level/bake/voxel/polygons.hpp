// Turns Recast's regions into a tile's polygons.
#pragma once

#include "level/bake/voxel/voxels.hpp"

namespace maniple::store {

/// Appends the polygons of the regions in `open`. Unless they are straightened, their outlines follow
/// the voxels. False if Recast gives up.
bool trace_polygons(rcContext& context, rcCompactHeightfield& open, TileKey key, const BakeSettings& settings,
                    bool straightens, Tile& tile);

}  // namespace maniple::store
