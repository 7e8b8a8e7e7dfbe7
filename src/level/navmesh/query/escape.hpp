// How a body leaves a place that has been taken off the surface.
#pragma once

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// As in `Surface`.
Place way_out(const NavMesh& mesh, Vec3 point);

}  // namespace maniple::nav
