// Divides a tile's open polygons into regions: the rooms and stretches of street that long paths are planned
// over. A region has one cost, and ends at the tile's sides and at chokepoints.
#pragma once

#include "level/navmesh/carved_tile.hpp"

namespace maniple::nav {

/// Sets each open polygon's `region`, and the carved tile's count of them.
void number_regions(CarvedTile& carved);

}  // namespace maniple::nav
