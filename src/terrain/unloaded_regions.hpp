// Which parts of a level are not loaded.
#pragma once

#include <vector>

#include "maniple/scenery.hpp"

namespace maniple {

/// All the places that there can be, and a margin.
inline constexpr Region kEverywhere = {{-2 * kWorldExtent, -2 * kWorldExtent, -2 * kWorldExtent},
                                       {2 * kWorldExtent, 2 * kWorldExtent, 2 * kWorldExtent}};

/// To whole metres and within `kEverywhere`, with room to spare for a floor that lies on its top or its
/// bottom.
Region rounded_outward(const Region& region);

/// The list with a rounded region put in or taken out. The result depends only on which places are missing.
std::vector<Region> with_missing(std::vector<Region> missing, const Region& region);
std::vector<Region> with_loaded(const std::vector<Region>& missing, const Region& region);

}  // namespace maniple
