// Polygons with holes, seen from above, and Clipper's set operations on them.
//
// Each operation returns a new shape. Never pass Clipper an existing shape to fill: as a shared library, it
// would free memory that came from the host's allocator.
#pragma once

#include <polyclipping/clipper.hpp>

#include "level/geometry/outline.hpp"
#include "level/geometry/tile.hpp"

namespace maniple::exact {

using nav::Point;

/// Its X is Maniple's Z and its Y is Maniple's X, so that a floor runs anticlockwise in both.
using IntPoint = ClipperLib::IntPoint;
using Loop = ClipperLib::Path;
/// The inside is on the left of each loop.
using Shape = ClipperLib::Paths;

/// Across the whole world, Clipper's products still fit in 64 bits.
inline constexpr double kUnitsPerMetre = 8192;

/// Points are measured from the tile's corner.
IntPoint to_int_point(Point point);
inline Point from_int_point(IntPoint at) {
  return Point{static_cast<double>(at.Y), static_cast<double>(at.X)} * (1 / kUnitsPerMetre);
}

inline constexpr nav::Bounds kWholeTile = {{}, {kTileSide, kTileSide}};

Loop rectangle(const nav::Bounds& bounds);

/// The intersection. In this function and those below, the loops of an input shape may overlap.
Shape common_part(const Shape& shape, const Shape& other);
/// Whether the shape's loops cover some of a square twice.
bool overlaps_itself(Shape shape, const Loop& square);
Shape without(const Shape& shape, const Shape& holes);

Shape grown(const Shape& shape, double metres);
/// Morphological closing: fills the gaps that are narrower than `metres`.
Shape closed(const Shape& shape, double metres);

/// m of thickness on each side of a wall, which is only a line from above but needs an area.
inline constexpr double kHalfWall = 0.002;
Loop wall_between(Point start, Point end);

/// Where a circle's centre can be, less the gaps that are narrower than `least_width`. A corner is cut off by
/// a tangent, so it is never nearer than the radius.
Shape eroded(const Shape& shape, double radius, double least_width);

}  // namespace maniple::exact
