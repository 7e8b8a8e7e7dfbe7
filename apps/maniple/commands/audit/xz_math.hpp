// Geometry as seen from above: lengths ignore y, and directions have a y of 0. It uses only arithmetic and
// `sqrt`, so that shards agree between machines.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "maniple/types.hpp"

namespace maniple::cli::audit {

inline constexpr float kDiagonal = 0.70710678F;
inline constexpr std::array<Vec3, 8> kCompass = {{{1, 0, 0},
                                                  {kDiagonal, 0, kDiagonal},
                                                  {0, 0, 1},
                                                  {-kDiagonal, 0, kDiagonal},
                                                  {-1, 0, 0},
                                                  {-kDiagonal, 0, -kDiagonal},
                                                  {0, 0, -1},
                                                  {kDiagonal, 0, -kDiagonal}}};

constexpr Vec3 offset_xz(Vec3 from, Vec3 to) { return {to.x - from.x, 0, to.z - from.z}; }
constexpr Vec3 right_of(Vec3 direction) { return {-direction.z, 0, direction.x}; }
constexpr float dot_xz(Vec3 a, Vec3 b) { return a.x * b.x + a.z * b.z; }
constexpr float cross_xz(Vec3 a, Vec3 b) { return a.x * b.z - a.z * b.x; }
constexpr Vec3 moved(Vec3 at, Vec3 direction, float by) {
  return {at.x + direction.x * by, at.y, at.z + direction.z * by};
}
constexpr Vec3 raised(Vec3 at, float by) { return {at.x, at.y + by, at.z}; }
constexpr Vec3 midpoint_of(Vec3 a, Vec3 b) { return {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2}; }

inline float distance_xz(Vec3 a, Vec3 b) { return std::sqrt(dot_xz(offset_xz(a, b), offset_xz(a, b))); }

inline Vec3 direction_xz(Vec3 from, Vec3 to) {
  const float far = distance_xz(from, to);
  return far > 0 ? Vec3{(to.x - from.x) / far, 0, (to.z - from.z) / far} : kCompass[0];
}

inline float distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
  const Vec3 direction = direction_xz(from, to);
  return distance_xz(
      point, moved(from, direction,
                   std::clamp(dot_xz(offset_xz(from, point), direction), 0.0F, distance_xz(from, to))));
}

constexpr bool segments_cross(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto is_right = [](Vec3 from, Vec3 to, Vec3 point) {
    return cross_xz(offset_xz(from, to), offset_xz(from, point)) > 0;
  };
  return is_right(a, b, c) != is_right(a, b, d) && is_right(c, d, a) != is_right(c, d, b);
}

}  // namespace maniple::cli::audit
