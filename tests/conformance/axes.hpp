// The suite's own vector maths and conversions, so that a mistake in the library's cannot cancel itself out.
#pragma once

#include <cmath>

#include "maniple/space.hpp"
#include "maniple/types.hpp"

namespace maniple::conformance {

inline constexpr Space kUnreal = {100, Up::z, Handedness::left, Pivot::centre, 0.02F};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
constexpr Vec3 level(Vec3 a) { return {a.x, 0, a.z}; }
inline float norm(Vec3 a) { return std::sqrt(a.x * a.x + a.y * a.y + a.z * a.z); }
/// The distance in the ground plane.
inline float apart(Vec3 a, Vec3 b) { return norm(level(a - b)); }

/// Converts between a scene's metres and a host's space.
struct Axes {
  Space space;

  Vec3 out(Vec3 scene) const {
    const Vec3 host = space.up == Up::z ? Vec3{scene.x, -scene.z * hand(), scene.y}
                                        : Vec3{scene.x, scene.y, scene.z * hand()};
    return host * space.units_per_metre;
  }
  Vec3 in(Vec3 host) const {
    const float unit = space.units_per_metre;
    host = {host.x / unit, host.y / unit, host.z / unit};
    return space.up == Up::z ? Vec3{host.x, host.z, -host.y * hand()} : Vec3{host.x, host.y, host.z * hand()};
  }
  Vec3 pivot(Vec3 feet, float height) const { return out(feet + lift(height)); }
  Vec3 feet(Vec3 pivot, float height) const { return in(pivot)-lift(height); }

 private:
  float hand() const { return space.handedness == Handedness::left ? -1 : 1; }
  Vec3 lift(float height) const {
    return {0, space.pivot == Pivot::centre ? space.hover + height / 2 : 0, 0};
  }
};

}  // namespace maniple::conformance
