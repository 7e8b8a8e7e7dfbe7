// Vectors in the ground plane. Only arithmetic and square roots, which round alike on every platform.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/fields.hpp"
#include "maniple/types.hpp"

namespace maniple {

struct Vec2 {
  float x = 0;
  float z = 0;

  friend bool operator==(const Vec2&, const Vec2&) = default;
};
MANIPLE_FIELDS(Vec2, x, z)

/// A length under which a vector has no direction. Its square is far above the denormals.
inline constexpr float kTiny = 1e-6F;

constexpr float square(float value) { return value * value; }

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.z}; }
constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.z * scale}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }
/// Positive when `b` points to the right of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.z - a.z * b.x; }
constexpr Vec2 right_of(Vec2 a) { return {-a.z, a.x}; }
constexpr float length_squared(Vec2 a) { return dot(a, a); }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }

inline Vec2 direction(Vec2 a, Vec2 otherwise = {}) {
  const float size = length(a);
  return size > kTiny ? a * (1 / size) : otherwise;
}

inline Vec2 clamp_length(Vec2 a, float limit) {
  const float squared = length_squared(a);
  return squared > limit * limit ? a * (limit / std::sqrt(squared)) : a;
}

constexpr Vec2 flat(Vec3 a) { return {a.x, a.z}; }
constexpr Vec3 with_y(Vec2 a, float y = 0) { return {a.x, y, a.z}; }
constexpr Vec3 offset_y(Vec3 point, float by) { return {point.x, point.y + by, point.z}; }
/// The point moved horizontally, at the same height.
constexpr Vec3 operator+(Vec3 a, Vec2 b) { return {a.x + b.x, a.y, a.z + b.z}; }
constexpr Vec2 offset_xz(Vec3 from, Vec3 to) { return {to.x - from.x, to.z - from.z}; }
/// In the ground plane.
inline float distance_xz(Vec3 a, Vec3 b) { return length(offset_xz(a, b)); }

/// The distance in three dimensions.
inline float distance_3d(Vec3 a, Vec3 b) {
  return std::sqrt(length_squared(offset_xz(a, b)) + square(a.y - b.y));
}

constexpr Vec3 lerp(Vec3 a, Vec3 b, float t) {
  return {a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
}

/// Also false for a point that is not finite.
inline bool in_world(Vec3 point) {
  return std::abs(point.x) <= kWorldExtent && std::abs(point.y) <= kWorldExtent &&
         std::abs(point.z) <= kWorldExtent;
}

/// From a point to the nearest point of a segment, in the ground plane.
inline Vec2 to_segment(Vec3 point, Vec3 from, Vec3 to) {
  const Vec2 along = offset_xz(from, to);
  const Vec2 offset = offset_xz(from, point);
  const float squared = std::max(length_squared(along), kTiny * kTiny);
  return along * std::clamp(dot(offset, along) / squared, 0.0F, 1.0F) - offset;
}

/// Rounds towards minus infinity, without the C library's `floor`, which baseline x86-64 must call.
constexpr int floor_to_int(float value) {
  const int whole = static_cast<int>(value);
  return whole - static_cast<int>(value < static_cast<float>(whole));
}

constexpr int ceil_to_int(float value) { return -floor_to_int(-value); }

}  // namespace maniple
