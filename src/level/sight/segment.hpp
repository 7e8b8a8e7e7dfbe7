// A line of sight, and what it meets. In doubles, so that a long ray is as exact as a short one.
#pragma once

#include <array>
#include <optional>

#include "level/geometry/tile.hpp"
#include "maniple/scenery.hpp"

namespace maniple::store {

using Point = std::array<double, 3>;

inline Point widened(Vec3 point) { return {point.x, point.y, point.z}; }

struct Segment {
  Point from;
  Point to;
};

/// The part of a segment inside the box from `low` to `high`, if there is any.
std::optional<Segment> clipped(Segment segment, const Point& low, const Point& high);

/// The segment to test for sight between two finite points, the same in either order. It runs a few
/// millimetres higher and stops a millimetre short, so an end on a floor is above that floor, and an end on a
/// wall is in front of that wall. Returns nothing if no geometry could be in the way.
std::optional<Segment> line_of_sight(Vec3 from, Vec3 to);

/// Whether a triangle blocks the line, from either side. Edges count, so no ray slips between two triangles.
bool stops(const Triangle& triangle, const Segment& line);

}  // namespace maniple::store
