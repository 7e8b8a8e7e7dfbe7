// String pulling: the funnel algorithm of Lee and Preparata.
#pragma once

#include <vector>

#include "level/search/corridor.hpp"

namespace maniple::nav {

/// Replaces `turns` with the corners of the taut path, without its ends. There is always a turn where the
/// cost changes, and that step's `at` is moved to the turn.
void pull_string(const NavMesh& mesh, Corridor& corridor, std::vector<Turn>& turns);

}  // namespace maniple::nav
