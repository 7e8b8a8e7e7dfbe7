// Finds where a body goes when an obstacle or new geometry has taken away its floor.
#pragma once

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// Implements `Surface::way_out`.
Place find_escape(const NavMesh& mesh, Vec3 point);

}  // namespace maniple::nav
