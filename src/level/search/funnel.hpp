// Pulls a path taut through its corridor, by Lee and Preparata's funnel.
#pragma once

#include <vector>

#include "level/search/corridor.hpp"

namespace maniple::nav {

/// Replaces `turns`, which are without the ends. Where the cost changes there is always one, and the step's
/// `at` is moved to it.
void pull_taut(const NavMesh& mesh, Corridor& corridor, std::vector<Turn>& turns);

}  // namespace maniple::nav
