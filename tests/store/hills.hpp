// Hills, and a walk over any level.
#pragma once

#include <cmath>

#include "maniple/world.hpp"
#include "store/yard.hpp"

namespace maniple::test {

inline float rolling(float x, float z) { return 3 * std::sin(x * 0.11F) * std::cos(z * 0.07F + 1); }

/// A square of quads, whose heights are a function of X and Z.
template <class Height>
Mesh terrain(Vec3 corner, std::uint32_t quads, float spacing, const Height& height) {
  Mesh mesh;
  for (std::uint32_t column = 0; column <= quads; ++column) {
    for (std::uint32_t row = 0; row <= quads; ++row) {
      const Vec3 at = corner + Vec2{static_cast<float>(column), static_cast<float>(row)} * spacing;
      const auto own = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.push_back({at.x, height(at.x, at.z), at.z});
      if (column == quads || row == quads) continue;
      mesh.triangles.push_back({own, own + 1, own + quads + 2});
      mesh.triangles.push_back({own, own + quads + 2, own + quads + 1});
    }
  }
  return mesh;
}

/// Forces the four middle tiles to be baked from voxels, with additions too, by adding a floor that lies over
/// itself far below their shared corner. Each ramp shares a side with the slab before it.
inline Mesh in_voxels(Mesh mesh) {
  append(mesh, slab(-5, -1, 0, 1, -300));
  append(mesh, quad({0, -300, -1}, {0, -300, 1}, {4, -297, 1}, {4, -297, -1}));
  append(mesh, slab(0, -1, 5, 1, -300));
  append(mesh, quad({-4, -297, -1}, {-4, -297, 1}, {0, -300, 1}, {0, -300, -1}));
  return mesh;
}

inline bool walks(Level& level, Vec3 from, Vec3 to, const Profile& profile, int seconds) {
  World world({.terrain = &level});
  const Result<Id> unit = world.add_unit({.at = from, .profile = profile});
  if (!unit || !world.move(*unit, {.to = to})) return false;
  for (int tick = 0; tick < 30 * seconds; ++tick) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::move_ended)
        return event.result == Outcome::arrived && std::abs(world.body(*unit)->ground.y - to.y) < 0.1F;
    }
  }
  return false;
}

}  // namespace maniple::test
