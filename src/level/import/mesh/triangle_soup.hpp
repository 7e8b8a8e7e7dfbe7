// Triangles as a file has them: in its own units and axes, and in double until the last step.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "maniple/scenery.hpp"

namespace maniple::importer {

using Point = std::array<double, 3>;
using Triangle = std::array<std::uint32_t, 3>;

struct TriangleSoup {
  std::vector<Point> points;
  std::vector<Triangle> triangles;     ///< Every index is within `points`.
  std::vector<Blocks> blocks;          ///< One for each triangle, once a whole file has been read.
  std::size_t collider_triangles = 0;  ///< As `MeshFile` has it.
};

inline Point difference(const Point& to, const Point& from) {
  return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

inline Point cross(const Point& a, const Point& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline double dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

}  // namespace maniple::importer
