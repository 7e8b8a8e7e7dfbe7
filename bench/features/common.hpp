// Small things that all parts of the benchmark use.
#pragma once

#include <cmath>
#include <cstdint>
#include <random>
#include <stdexcept>

#include "maniple/result.hpp"
#include "maniple/types.hpp"

namespace maniple::bench {

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

/// `forward` metres along a level direction from a point, and `right` metres across it.
inline Vec3 offset(Vec3 from, Vec3 facing, float forward, float right = 0) {
  return {from.x + facing.x * forward - facing.z * right, from.y,
          from.z + facing.z * forward + facing.x * right};
}

inline float apart(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  /// The standard fixes an engine's numbers, and not a distribution's.
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8U) / (1U << 24U);
  }

  Vec3 direction() {
    const float angle = between(0, 6.2831853F);
    return {std::cos(angle), 0, std::sin(angle)};
  }

 private:
  std::mt19937 engine_;
};

}  // namespace maniple::bench
