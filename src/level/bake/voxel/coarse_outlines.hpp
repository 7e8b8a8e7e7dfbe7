// Straightens the outlines of large voxels. Recast lets a side stray by a cell either way, which at a coarse
// cell takes a body well into a corner. Here a side strays that far only towards the open floor.
#pragma once

struct rcContourSet;  // NOLINT(readability-identifier-naming): it is Recast's.

namespace maniple::store {

/// `outlines` must follow their voxels exactly. A wall moves back by `give` cells at most.
void straighten_walls(rcContourSet& outlines, double give);

}  // namespace maniple::store
