#include "level/import/mesh/transform.hpp"

namespace maniple::importer {

Transform Transform::from_matrix(std::span<const double, 16> matrix) {
  const auto column = [&](std::size_t i) {
    return Point{matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]};
  };
  return {.axes = {column(0), column(1), column(2)}, .origin = column(3)};
}

Transform Transform::from_parts(std::span<const double, 3> translation, std::span<const double, 4> rotation,
                                std::span<const double, 3> scale) {
  const Point pivot{rotation[0], rotation[1], rotation[2]};
  const double real = rotation[3];
  // Exporters round quaternions, and one that is not of unit length would also stretch.
  const double length_squared = dot(pivot, pivot) + real * real;
  const double twice = length_squared > 0 ? 2 / length_squared : 0;

  Transform result{.origin = {translation[0], translation[1], translation[2]}};
  for (std::size_t i = 0; i < 3; ++i) {
    Point& axis = result.axes[i];
    const Point sideways = cross(pivot, axis);
    const Point inwards = cross(pivot, sideways);
    for (std::size_t j = 0; j < 3; ++j)
      axis[j] = (axis[j] + twice * (real * sideways[j] + inwards[j])) * scale[i];
  }
  return result;
}

Point Transform::operator()(const Point& point) const {
  Point moved{};
  for (std::size_t i = 0; i < 3; ++i) {
    moved[i] = axes[0][i] * point[0] + axes[1][i] * point[1] + axes[2][i] * point[2] + origin[i];
  }
  return moved;
}

Transform Transform::operator*(const Transform& inner) const {
  const Transform linear{.axes = axes};
  return {.axes = {linear(inner.axes[0]), linear(inner.axes[1]), linear(inner.axes[2])},
          .origin = (*this)(inner.origin)};
}

void Transform::add(const Transform& other, double weight) {
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) axes[i][j] += weight * other.axes[i][j];
    origin[i] += weight * other.origin[i];
  }
}

}  // namespace maniple::importer
