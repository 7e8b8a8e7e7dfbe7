// Geometry as seen from above. It uses only arithmetic and `sqrt`, so that shards agree between machines.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "maniple/types.hpp"

namespace maniple::cli::audit {

struct Flat {
  float x = 0;
  float z = 0;
};

inline constexpr float kDiagonal = 0.70710678F;
inline constexpr std::array<Flat, 8> kCompass = {{{1, 0},
                                                  {kDiagonal, kDiagonal},
                                                  {0, 1},
                                                  {-kDiagonal, kDiagonal},
                                                  {-1, 0},
                                                  {-kDiagonal, -kDiagonal},
                                                  {0, -1},
                                                  {kDiagonal, -kDiagonal}}};

constexpr Flat between(Vec3 from, Vec3 to) { return {to.x - from.x, to.z - from.z}; }
constexpr Flat right_of(Flat way) { return {-way.z, way.x}; }
constexpr float dot(Flat a, Flat b) { return a.x * b.x + a.z * b.z; }
constexpr float cross(Flat a, Flat b) { return a.x * b.z - a.z * b.x; }
constexpr Vec3 moved(Vec3 at, Flat way, float by) { return {at.x + way.x * by, at.y, at.z + way.z * by}; }
constexpr Vec3 lifted(Vec3 at, float by) { return {at.x, at.y + by, at.z}; }
constexpr Vec3 middle(Vec3 a, Vec3 b) { return {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2}; }

inline float distance(Vec3 a, Vec3 b) { return std::sqrt(dot(between(a, b), between(a, b))); }

inline Flat towards(Vec3 from, Vec3 to) {
  const float far = distance(from, to);
  return far > 0 ? Flat{(to.x - from.x) / far, (to.z - from.z) / far} : kCompass[0];
}

inline float distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
  const Flat way = towards(from, to);
  return distance(point,
                  moved(from, way, std::clamp(dot(between(from, point), way), 0.0F, distance(from, to))));
}

constexpr bool do_cross(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto is_right = [](Vec3 from, Vec3 to, Vec3 point) {
    return cross(between(from, to), between(from, point)) > 0;
  };
  return is_right(a, b, c) != is_right(a, b, d) && is_right(c, d, a) != is_right(c, d, b);
}

}  // namespace maniple::cli::audit
