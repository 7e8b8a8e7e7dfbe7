#pragma once

#include <vector>

#include "level/bake/exact/clipper_shapes.hpp"
#include "level/geometry/tile.hpp"

namespace maniple::exact {

/// Appends a shape within a tile as few convex polygons, at height 0. No side moves by much over a
/// centimetre. False if two sides then cross.
bool append_convex_parts(const Shape& shape, TileKey key, std::vector<TilePolygon>& polygons);

}  // namespace maniple::exact
