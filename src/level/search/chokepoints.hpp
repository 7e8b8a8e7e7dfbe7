// The narrow places on a straight walk, from the cross-sections that its tiles keep.
#pragma once

#include <vector>

#include "level/navmesh/navmesh.hpp"
#include "terrain/path_finder.hpp"

namespace maniple::nav {

/// As `PathFinder::mark_narrows`. Returns the work done.
std::uint32_t append_narrows(const NavMesh& mesh, float radius, Vec3 from, Waypoint to,
                             std::vector<Chokepoint>& narrows);

}  // namespace maniple::nav
