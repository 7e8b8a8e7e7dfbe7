// Makes a taut path one that a walker would take.
#pragma once

#include <cstdint>
#include <vector>

#include "maniple/terrain.hpp"

namespace maniple {

/// Moves each corner a little off its wall, and drops those that only the polygons' shapes put there.
/// Returns the work done, in the units of `Search::work`.
std::uint32_t smooth_path(const Surface& surface, Vec3 from, Vec3 to, std::vector<Vec3>& corners);

}  // namespace maniple
