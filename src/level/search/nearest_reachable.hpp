// How near a body can get to a point.
#pragma once

#include <cstdint>
#include <span>

#include "level/graph/islands.hpp"

namespace maniple::nav {

/// The place nearest to a point on any of some islands, which are in order. `known` is a place on one of them.
/// Adds to `work`.
Vec3 nearest_on_islands(const NavMesh& mesh, std::span<const Island> islands, const OnMesh& known, Vec3 point,
                        std::uint32_t& work);

}  // namespace maniple::nav
