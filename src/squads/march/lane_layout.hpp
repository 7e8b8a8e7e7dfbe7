// How a block gets along an avenue that is narrower than it is. Its files first close up, and then every few
// ranks become more rows of fewer files. Each lane takes its nearest neighbours, so nobody crosses another.
#pragma once

#include <vector>

#include "squads/march/march.hpp"
#include "terrain/formation_corridor.hpp"

namespace maniple {

/// Replaces the marks and lanes of a march whose `block` and `speed` are set. Returns the `along` of each
/// section.
std::vector<float> lay_out_lanes(const FormationCorridor& avenue, float radius, March& march);

}  // namespace maniple
