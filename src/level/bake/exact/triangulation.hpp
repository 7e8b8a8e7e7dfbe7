// A constrained Delaunay triangulation of a tile, in integers, so that every test is exact. Points go in by
// Lawson's flips, and sides by Sloan's ("A fast algorithm for generating constrained Delaunay
// triangulations", 1993).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "level/bake/exact/clipper_shapes.hpp"

namespace maniple::exact {

/// The most that a coordinate may be. The least is 0.
inline constexpr int kGridSide = 4096;

/// Positive if the way from `a` by `b` to `c` turns left.
inline std::int64_t turn_of(IntPoint a, IntPoint b, IntPoint c) {
  return (b.X - a.X) * (c.Y - a.Y) - (b.Y - a.Y) * (c.X - a.X);
}

/// The twin of half-edge `n` is `n ^ 1`.
struct HalfEdge {
  IntPoint start;
  std::uint32_t next = 0;  ///< Anticlockwise round its face.
  bool is_inside = false;  ///< Its face is a part of the shape.
};

/// Nothing if two of the shape's sides cross. They may touch or overlap.
std::optional<std::vector<HalfEdge>> triangulate(const Shape& shape);

}  // namespace maniple::exact
