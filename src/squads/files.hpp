// How a block gets along an avenue that is narrower than it is. Its files first close up, and then merge:
// each lane takes the neighbouring files in turn, so that nobody crosses another.
#pragma once

#include <vector>

#include "squads/march.hpp"
#include "terrain/avenue.hpp"

namespace maniple {

/// Of the metres that each side of a block draws in, for each that it goes forward.
inline constexpr float kFunnel = 0.6F;

/// Replaces the marks and lanes of a march whose `block` is set. Returns the `along` of each section.
std::vector<float> lay_lanes(const Avenue& avenue, float radius, March& march);

}  // namespace maniple
