// Deterministic trigonometry. The C library's results differ between platforms.
#pragma once

#include <array>
#include <cstddef>
#include <numbers>

#include "base/vec.hpp"

namespace maniple {

inline constexpr float kPi = std::numbers::pi_v<float>;

constexpr float radians(float degrees) { return degrees * (kPi / 180); }

/// For each power, (power - 2)! / power!. A chain of divisions would take three times as long.
inline constexpr std::array<double, 26> kTaylorRatios = [] {
  std::array<double, 26> ratios{};
  for (std::size_t power = 2; power < ratios.size(); ++power)
    ratios[power] = 1 / static_cast<double>(power * (power - 1));
  return ratios;
}();

/// (cos, sin) of an angle in [-pi, pi], by the Taylor series; accurate to about the last bit of a float.
constexpr Vec2 rotation(float angle) {
  double cosine = 1;
  double sine = 1;
  const double squared = static_cast<double>(angle) * angle;
  for (std::size_t power = kTaylorRatios.size() - 2; power > 0; power -= 2) {
    cosine = 1 - cosine * (squared * kTaylorRatios[power]);
    sine = 1 - sine * (squared * kTaylorRatios[power + 1]);
  }
  return {static_cast<float>(cosine), static_cast<float>(sine * angle)};
}

/// Wraps an angle to [-pi, pi]. The angle must be within one turn of that range.
constexpr float wrapped(float angle) {
  if (angle > kPi) return angle - 2 * kPi;
  return angle < -kPi ? angle + 2 * kPi : angle;
}

/// The angle from one unit vector to another, positive to the right, in [-pi, pi]; accurate to about 1e-6.
inline float angle_between(Vec2 from, Vec2 to) {
  const Vec2 turn = {dot(from, to), cross(from, to)};
  // The arctangent series converges quickly for a quarter of the angle from the nearer of ahead and behind.
  const float half = turn.z / (1 + std::abs(turn.x));
  const float quarter = half / (1 + std::sqrt(1 + half * half));
  float sum = 0;
  for (int power = 15; power > 0; power -= 2) sum = 1 / static_cast<float>(power) - quarter * quarter * sum;
  const float angle = 4 * quarter * sum;
  if (turn.x >= 0) return angle;
  return (turn.z >= 0 ? kPi : -kPi) - angle;
}

/// Turns one unit vector towards another by no more than `limit`, a `rotation` of less than a half turn.
inline Vec2 turn_towards(Vec2 from, Vec2 to, Vec2 limit) {
  if (dot(from, to) >= limit.x) return to;
  const float side = cross(from, to) >= 0 ? limit.z : -limit.z;
  return direction(from * limit.x + right_of(from) * side, to);
}

/// Rotates `heading` by `turn`: a `rotation`, or any offset with X along `heading` and Z to its right.
constexpr Vec2 turned(Vec2 heading, Vec2 turn) { return heading * turn.x + right_of(heading) * turn.z; }

/// 0, -1, 1, -2, 2 and so on: the order in which a search fans out to the left and the right.
constexpr int fan_offset(int number) { return (number + 1) / 2 * (number % 2 == 0 ? 1 : -1); }

}  // namespace maniple
