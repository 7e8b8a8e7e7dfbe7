// Pulls a path taut through its portals, by Lee and Preparata's funnel.
#pragma once

#include <span>
#include <vector>

#include "level/corridor_search.hpp"

namespace maniple::nav {

/// Replaces `corners` with the turning points, without the ends. Where the cost changes there is always one,
/// and the gate's `at` is moved to it.
void pull_taut(const NavMesh& mesh, OnMesh start, std::span<Gate> gates, OnMesh end,
               std::vector<Vec3>& corners);

}  // namespace maniple::nav
