// Godot's geometric values, laid out as in a single-precision build.
#pragma once

#include <maniple/c/base.h>

#include <algorithm>
#include <array>
#include <cmath>

inline maniple_vec3 operator+(maniple_vec3 a, maniple_vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline maniple_vec3 operator-(maniple_vec3 a, maniple_vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline maniple_vec3 operator*(maniple_vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
inline bool operator==(maniple_vec3 a, maniple_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

namespace gd {

/// Maniple's own space is Godot's, so one type serves both.
using Vec3 = maniple_vec3;

inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Vec3 mix(Vec3 a, Vec3 b, float share) { return share >= 1 ? b : a + (b - a) * share; }

/// The horizontal unit vector. A direction that has no horizontal part gives Godot's forward.
inline Vec3 levelled(Vec3 direction) {
  const float size = std::sqrt(direction.x * direction.x + direction.z * direction.z);
  return size > 1e-6F ? Vec3{direction.x / size, 0, direction.z / size} : Vec3{0, 0, -1};
}

struct Colour {
  float red;
  float green;
  float blue;
  float alpha;
};

struct Aabb {
  Vec3 position = {};
  Vec3 size = {};
};

struct Transform {
  std::array<Vec3, 3> rows = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec3 origin = {};

  /// An upright transform at a place, with -Z along a horizontal unit vector.
  static Transform upright(Vec3 at, Vec3 facing, Vec3 scale = {1, 1, 1}) {
    return {{{{-facing.z * scale.x, 0, -facing.x * scale.z},
              {0, scale.y, 0},
              {facing.x * scale.x, 0, -facing.z * scale.z}}},
            at};
  }

  Vec3 turn(Vec3 v) const { return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; }
  Vec3 apply(Vec3 point) const { return turn(point) + origin; }
  /// The inverse of `apply`. A transform that flattens space gives zero.
  Vec3 to_local(Vec3 point) const {
    const Vec3 v = point - origin;
    const float volume = dot(rows[0], cross(rows[1], rows[2]));
    if (volume == 0) return {};
    return (cross(rows[1], rows[2]) * v.x + cross(rows[2], rows[0]) * v.y + cross(rows[0], rows[1]) * v.z) *
           (1 / volume);
  }
  /// Whether the two are turned and scaled alike, but for rounding.
  bool has_basis_of(const Transform& other) const {
    constexpr float kRounding = 1e-6F;
    return std::ranges::equal(rows, other.rows, [](Vec3 a, Vec3 b) {
      return dot(a - b, a - b) <= kRounding * kRounding * dot(a, a);
    });
  }
  Vec3 facing() const { return levelled(turn({0, 0, -1})); }
  Vec3 scale() const { return {length(turn({1, 0, 0})), length(turn({0, 1, 0})), length(turn({0, 0, 1}))}; }
  bool is_mirrored() const { return dot(rows[0], cross(rows[1], rows[2])) < 0; }

  friend Transform operator*(const Transform& outer, const Transform& inner) {
    const auto row = [&](Vec3 r) { return inner.rows[0] * r.x + inner.rows[1] * r.y + inner.rows[2] * r.z; };
    return {{row(outer.rows[0]), row(outer.rows[1]), row(outer.rows[2])}, outer.apply(inner.origin)};
  }
  friend bool operator==(const Transform&, const Transform&) = default;
};

}  // namespace gd
