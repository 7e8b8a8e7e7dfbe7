// Joins the parts of a tile that were baked apart.
#pragma once

#include "level/geometry/tile.hpp"

namespace maniple::store {

/// Makes neighbours of the polygons that share a side, to within `tolerance` metres of height.
void join_sides(Tile& tile, float tolerance);

}  // namespace maniple::store
