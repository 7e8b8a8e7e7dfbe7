// Finds the closed surfaces in a mesh: solids, which face outward, and rooms, which face inward.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "maniple/types.hpp"

namespace maniple {

struct ClosedMesh {
  float volume = 0;  ///< m³: positive for a solid, negative for a room, and 0 for no closed mesh
  float low = 0;     ///< The height of the closed mesh's lowest point.

  friend bool operator==(ClosedMesh, ClosedMesh) = default;
};

/// Whether a solid needs a bottom face. Modellers often leave that out.
enum class Base : std::uint8_t { needed, may_be_missing };

/// For each triangle, the closed mesh that it belongs to. Corners in one place count as one, and a crack, as
/// at a T-junction, is no opening. Every coordinate must be finite.
std::vector<ClosedMesh> find_closed_meshes(std::span<const Vec3> vertices,
                                           std::span<const std::array<std::uint32_t, 3>> triangles,
                                           Base base);

}  // namespace maniple
