// Cuts a tile's polygons into convex fragments, each of one kind and one cost. Carved and missing floor stays
// as marked fragments, which tells a wall from floor that is not loaded, and gives a trapped body a floor.
#pragma once

#include <span>
#include <vector>

#include "level/navmesh/detail_heights.hpp"
#include "level/navmesh/update/fragment.hpp"

namespace maniple::nav {

/// `cuts` must be sorted. The fragments are in the order of their baked polygons.
std::vector<Fragment> carve(const DetailHeights& detail, std::span<const Cut> cuts);

}  // namespace maniple::nav
