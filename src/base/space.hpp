// Conversions between a host's space and Maniple's own: metres, Y up, right-handed.
#pragma once

#include <utility>

#include "maniple/defs.hpp"
#include "maniple/space.hpp"

namespace maniple {

/// Whether points and directions are the same in this space as in Maniple's.
constexpr bool is_native_space(const Space& space) {
  return space.units_per_metre == 1 && space.up == Up::y &&
         (space.handedness == Handedness::right || space.handedness == Handedness::right_clockwise);
}

/// Converts handedness by negating a horizontal axis. The function is its own inverse.
constexpr Vec3 convert_handedness(Handedness handedness, Vec3 y_up) {
  if (handedness == Handedness::left) y_up.z = -y_up.z;
  if (handedness == Handedness::left_clockwise) y_up.x = -y_up.x;
  return y_up;
}

constexpr Vec3 direction_from_host(const Space& space, Vec3 host) {
  return convert_handedness(space.handedness, space.up == Up::z ? Vec3{host.x, host.z, -host.y} : host);
}

constexpr Vec3 direction_to_host(const Space& space, Vec3 own) {
  own = convert_handedness(space.handedness, own);
  return space.up == Up::z ? Vec3{own.x, -own.z, own.y} : own;
}

/// For a point or a velocity.
constexpr Vec3 from_host(const Space& space, Vec3 host) {
  const float scale = space.units_per_metre;
  return direction_from_host(space, {host.x / scale, host.y / scale, host.z / scale});
}

constexpr Vec3 to_host(const Space& space, Vec3 own) {
  const float scale = space.units_per_metre;
  return direction_to_host(space, {own.x * scale, own.y * scale, own.z * scale});
}

/// A valid region stays valid, and an inverted region stays inverted.
constexpr Region from_host(const Space& space, const Region& host) {
  Region own = {from_host(space, host.min), from_host(space, host.max)};
  const Vec3 signs = direction_from_host(space, {1, 1, 1});
  if (signs.x < 0) std::swap(own.min.x, own.max.x);
  if (signs.z < 0) std::swap(own.min.z, own.max.z);
  return own;
}

constexpr Volume from_host(const Space& space, Volume volume) {
  volume.at = from_host(space, volume.at);
  volume.facing = direction_from_host(space, volume.facing);
  return volume;
}

/// Converts between a host's winding and Maniple's, in either direction.
inline Mesh convert_winding(Handedness handedness, Mesh mesh) {
  if (handedness == Handedness::right_clockwise || handedness == Handedness::left_clockwise) {
    for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  }
  return mesh;
}

inline Mesh from_host(const Space& space, Mesh mesh) {
  for (Vec3& vertex : mesh.vertices) vertex = from_host(space, vertex);
  return convert_winding(space.handedness, std::move(mesh));
}

inline Mesh to_host(const Space& space, Mesh mesh) {
  for (Vec3& vertex : mesh.vertices) vertex = to_host(space, vertex);
  return convert_winding(space.handedness, std::move(mesh));
}

constexpr Tactics from_host(const Space& space, Tactics tactics) {
  if (tactics.rally) tactics.rally = from_host(space, *tactics.rally);
  return tactics;
}

constexpr MoveDef from_host(const Space& space, MoveDef def) {
  def.to = from_host(space, def.to);
  if (def.facing) def.facing = direction_from_host(space, *def.facing);
  return def;
}

/// For any definition of something that stands `at` a place with a `facing`.
template <class Def>
Def placed_from_host(const Space& space, Def def) {
  def.at = from_host(space, def.at);
  def.facing = direction_from_host(space, def.facing);
  return def;
}

/// m from a body's feet up to the point that the host uses as its position.
constexpr float pivot_height(const Space& space, float body_height) {
  return space.pivot == Pivot::centre ? space.hover + body_height / 2 : 0;
}

}  // namespace maniple
