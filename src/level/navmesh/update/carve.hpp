// Cuts a tile's polygons into convex pieces, each of one kind and one cost. Nothing is thrown away: what is
// carved or missing stays as a piece, which tells a wall from a frontier, and gives a trapped body a floor.
#pragma once

#include <span>
#include <vector>

#include "level/navmesh/detail_heights.hpp"
#include "level/navmesh/update/fragment.hpp"

namespace maniple::nav {

/// The cuts are in order. The pieces are in that of their baked polygons.
std::vector<Piece> carve(const Relief& relief, std::span<const Cut> cuts);

}  // namespace maniple::nav
