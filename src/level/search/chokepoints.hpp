// Finds the chokepoints on a straight walk, from the cross-sections that its tiles keep.
#pragma once

#include <vector>

#include "level/navmesh/navmesh.hpp"
#include "terrain/path_finder.hpp"

namespace maniple::nav {

/// Appends the walk's chokepoints in order, and returns the work done.
std::uint32_t append_chokepoints(const NavMesh& mesh, float radius, Vec3 from, Waypoint to,
                                 std::vector<Chokepoint>& chokepoints);

}  // namespace maniple::nav
