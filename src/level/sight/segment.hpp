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

/// The part between two corners, if there is one.
std::optional<Segment> clipped(Segment segment, const Point& low, const Point& high);

/// What is tested for the ray between two finite points, the same whichever is first. It runs a few
/// millimetres higher and stops a millimetre short, so an end that lies on a floor is above that floor, and
/// one on a wall is before it. There is none if nothing could be in the way.
std::optional<Segment> line_of_sight(Vec3 from, Vec3 to);

/// Either face stops it, and so do the edges: nothing slips between two triangles that meet.
bool stops(const Triangle& triangle, const Segment& line);

}  // namespace maniple::store
