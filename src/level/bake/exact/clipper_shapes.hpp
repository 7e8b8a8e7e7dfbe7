// Parts of a tile seen from above, and Clipper's set operations on them.
//
// Each operation returns a new shape. Clipper must never be handed one to fill: as a shared library, it would
// free memory that a host's allocator has lent.
#pragma once

#include <polyclipping/clipper.hpp>

#include "level/geometry/outline.hpp"

namespace maniple::exact {

using nav::Point;

/// Its X is Maniple's Z and its Y is Maniple's X, so that a floor runs anticlockwise in both.
using Dot = ClipperLib::IntPoint;
using Loop = ClipperLib::Path;
/// The inside is on the left of each loop.
using Shape = ClipperLib::Paths;

/// Across the whole world, Clipper's products still fit in 64 bits.
inline constexpr double kDotsInMetre = 8192;

/// Points are measured from the tile's corner.
Dot dot_at(Point point);
inline Point point_at(Dot dot) {
  return Point{static_cast<double>(dot.Y), static_cast<double>(dot.X)} * (1 / kDotsInMetre);
}

/// The tile, and a margin round it.
Loop tile_square(double margin);

/// What is in both. Here and below, the loops of a shape that is given may overlap.
Shape common_part(const Shape& shape, const Shape& other);
/// Whether the shape's loops cover some of a square twice.
bool overlaps_itself(Shape shape, const Loop& square);
Shape without(const Shape& shape, const Shape& holes);

Shape grown(const Shape& shape, double metres);
/// With the gaps filled that are narrower than so many metres.
Shape closed(const Shape& shape, double metres);

/// m. A wall is a line from above, and a shape needs an area.
inline constexpr double kHalfWall = 0.002;
Loop wall_between(Point start, Point end);

/// Where a circle's centre can be, less the gaps that are narrower than `least_width`. A corner is cut off by
/// a tangent, so it is never nearer than the radius.
Shape eroded(const Shape& shape, double radius, double least_width);

}  // namespace maniple::exact
