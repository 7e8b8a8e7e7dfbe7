// Which parts of a level are not loaded.
#pragma once

#include <vector>

#include "maniple/scenery.hpp"

namespace maniple {

/// The whole extent of the world, with a margin.
inline constexpr Region kEverywhere = {{-2 * kWorldExtent, -2 * kWorldExtent, -2 * kWorldExtent},
                                       {2 * kWorldExtent, 2 * kWorldExtent, 2 * kWorldExtent}};

/// Rounds to whole metres within `kEverywhere`, with a margin for a floor on the region's top or bottom.
Region rounded_outward(const Region& region);

/// The list with a rounded region added or removed. The result depends only on which space is unloaded.
std::vector<Region> with_missing(std::vector<Region> missing, const Region& region);
std::vector<Region> with_loaded(const std::vector<Region>& missing, const Region& region);

}  // namespace maniple
