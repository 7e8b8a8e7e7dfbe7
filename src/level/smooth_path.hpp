// Makes a taut path one that a walker would take.
#pragma once

#include <cstdint>
#include <vector>

#include "level/navmesh.hpp"

namespace maniple::nav {

/// Moves each corner a little off its wall, and drops those that only the polygons' shapes put there. It
/// takes no shortcut that costs more.
/// Returns the work done, in the units of `Search::work`.
std::uint32_t smooth_path(const NavMesh& mesh, Vec3 from, Vec3 to, std::vector<Vec3>& corners);

}  // namespace maniple::nav
