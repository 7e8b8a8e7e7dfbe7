// Axis-aligned boxes and upright prisms, with distance and segment tests.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "base/vec.hpp"
#include "maniple/scenery.hpp"

namespace maniple {

MANIPLE_FIELDS(Region, min, max)

/// A `Volume` in the form used for computation.
struct Prism {
  Vec3 base;    ///< The middle of its underside.
  Vec2 facing;  ///< A unit vector.
  float half_length = 0;
  float half_width = 0;
  float height = 0;

  friend bool operator==(const Prism&, const Prism&) = default;
};
MANIPLE_FIELDS(Prism, base, facing, half_length, half_width, height)

Prism prism_of(const Volume& volume);

/// The corners of the underside, in order around it.
std::array<Vec3, 4> corners_of(const Prism& prism);

/// There must be at least one point.
Region bounds_of(std::span<const Vec3> points);
Region bounds_of(const Prism& prism);

/// The least box that holds both.
constexpr Region merged(const Region& a, const Region& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}

/// Wider by `aside` metres on each side, and taller by `below` and `above`.
Region grown(const Region& region, float aside, float below, float above);

/// The distance in the ground plane, in metres; 0 for a point directly over or under the volume.
float gap_to(const Region& region, Vec3 point);
float gap_to(const Prism& prism, Vec3 point);

constexpr bool overlaps(const Region& a, const Region& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z &&
         a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// Whether any point of the segment lies in the volume.
bool meets(const Region& region, Vec3 from, Vec3 to);
bool meets(const Prism& prism, Vec3 from, Vec3 to);

}  // namespace maniple
