// Lays out a block's lanes along a corridor that is narrower than the block. The files close up, and then
// each group of ranks becomes more rows of fewer files. Neighbouring lanes merge, so no soldiers cross.
#pragma once

#include <vector>

#include "squads/march/march.hpp"
#include "terrain/march_corridor.hpp"

namespace maniple {

/// Replaces the points and lanes of a march that has `block` and `speed`. Returns each section's `along`.
std::vector<float> lay_out_lanes(const MarchCorridor& corridor, float radius, March& march);

}  // namespace maniple
