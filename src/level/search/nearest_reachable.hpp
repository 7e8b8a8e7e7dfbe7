// How near a body can get to a point.
#pragma once

#include <cstdint>
#include <span>

#include "level/graph/islands.hpp"

namespace maniple::nav {

/// The place nearest to `point` on any of `islands`, which is sorted. `known` is a place on one of those
/// islands. Adds to `work`.
Vec3 nearest_on_islands(const NavMesh& mesh, std::span<const Island> islands, const MeshPoint& known,
                        Vec3 point, std::uint32_t& work);

}  // namespace maniple::nav
