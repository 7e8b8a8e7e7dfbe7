#pragma once

#include <span>
#include <vector>

#include "level/bake/exact/clipper_shapes.hpp"
#include "level/geometry/tile.hpp"

namespace maniple::exact {

/// Snaps a shape to the grid of polygons' corners. It lies within a window of its tile, whose sides are on
/// that grid. No side moves by much over a centimetre.
Shape snapped_to_grid(const Shape& shape, const nav::Bounds& window);

/// Gives the sides of a snapped shape that run along its window all the `corners` that lie on them.
void add_seam_corners(Shape& on_grid, const nav::Bounds& window, std::span<const IntPoint> corners);

/// Appends a snapped shape as few convex polygons, at height 0. False if two of its sides cross.
bool append_convex_parts(const Shape& on_grid, TileKey key, std::vector<TilePolygon>& polygons);

}  // namespace maniple::exact
