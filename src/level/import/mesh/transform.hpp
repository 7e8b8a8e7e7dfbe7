#pragma once

#include <array>
#include <span>

#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

/// An affine map, in double so that a chain of nodes far from the origin rounds only once.
struct Transform {
  std::array<Point, 3> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  ///< Where x, y and z are sent.
  Point origin = {};

  /// From a 4 x 4 matrix in column order.
  static Transform from_matrix(std::span<const double, 16> matrix);
  /// Scales, then turns by the quaternion (x, y, z, w), then moves.
  static Transform from_parts(std::span<const double, 3> translation, std::span<const double, 4> rotation,
                              std::span<const double, 3> scale);

  Point operator()(const Point& point) const;
  /// `inner` first, then this.
  Transform operator*(const Transform& inner) const;
  /// Adds `weight` times each number of `other`, as in linear blend skinning.
  void add(const Transform& other, double weight);
  /// Whether it turns anticlockwise triangles clockwise.
  bool mirrors() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }
};

}  // namespace maniple::importer
