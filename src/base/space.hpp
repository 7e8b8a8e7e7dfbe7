// Between a host's space and Maniple's own: metres, Y up, right-handed.
#pragma once

#include <algorithm>
#include <utility>

#include "maniple/defs.hpp"
#include "maniple/space.hpp"

namespace maniple {

/// Whether points and directions are the same in both.
constexpr bool has_own_axes(const Space& space) {
  return space.units_per_metre == 1 && space.up == Up::y && space.handedness == Handedness::right;
}

/// X is never turned. Of the other two axes, the one that is not up is negated where the hands differ.
constexpr Vec3 direction_from_host(const Space& space, Vec3 host) {
  const bool is_left = space.handedness == Handedness::left;
  if (space.up == Up::z) return {host.x, host.z, is_left ? host.y : -host.y};
  return {host.x, host.y, is_left ? -host.z : host.z};
}

constexpr Vec3 direction_to_host(const Space& space, Vec3 own) {
  const bool is_left = space.handedness == Handedness::left;
  if (space.up == Up::z) return {own.x, is_left ? own.z : -own.z, own.y};
  return {own.x, own.y, is_left ? -own.z : own.z};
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

/// A region that was the right way round stays so, and one that was not does not.
constexpr Region from_host(const Space& space, const Region& host) {
  Region own = {from_host(space, host.min), from_host(space, host.max)};
  if (direction_from_host(space, {1, 1, 1}).z < 0) std::swap(own.min.z, own.max.z);
  return own;
}

constexpr Volume from_host(const Space& space, Volume volume) {
  volume.at = from_host(space, volume.at);
  volume.facing = direction_from_host(space, volume.facing);
  return volume;
}

inline Mesh from_host(const Space& space, Mesh mesh) {
  for (Vec3& vertex : mesh.vertices) vertex = from_host(space, vertex);
  return mesh;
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

/// m from a body's feet up to the point that its position names.
constexpr float pivot_height(const Space& space, float body_height) {
  return space.pivot == Pivot::centre ? space.hover + body_height / 2 : 0;
}

}  // namespace maniple
