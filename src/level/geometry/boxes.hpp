// Boxes and quads as triangles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "maniple/scenery.hpp"

namespace maniple::store {

/// The corners are anticlockwise from the front. The quad blocks bodies and sight.
inline void append_quad(Mesh& mesh, const std::array<Vec3, 4>& corners) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
  mesh.triangles.push_back({first, first + 1, first + 2});
  mesh.triangles.push_back({first, first + 2, first + 3});
  if (!mesh.blocks.empty()) mesh.blocks.resize(mesh.triangles.size(), Blocks::both);
}

inline void append_box(Mesh& mesh, const Region& box, Blocks blocks) {
  // Bits 0, 1 and 2 of a corner's number choose the high side in X, Y and Z.
  constexpr std::array<std::array<std::uint32_t, 4>, 6> kFaces = {
      {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (unsigned corner = 0; corner < 8; ++corner) {
    mesh.vertices.push_back({(corner & 1U) != 0 ? box.max.x : box.min.x,
                             (corner & 2U) != 0 ? box.max.y : box.min.y,
                             (corner & 4U) != 0 ? box.max.z : box.min.z});
  }
  const std::size_t before = mesh.triangles.size();
  for (const auto& [a, b, c, d] : kFaces) {
    mesh.triangles.push_back({first + a, first + b, first + c});
    mesh.triangles.push_back({first + a, first + c, first + d});
  }
  if (mesh.blocks.empty() && blocks == Blocks::both) return;
  mesh.blocks.resize(before, Blocks::both);
  mesh.blocks.resize(mesh.triangles.size(), blocks);
}

}  // namespace maniple::store
