// Pulls a path taut through its corridor, by Lee and Preparata's funnel.
#pragma once

#include <vector>

#include "level/search/corridor.hpp"

namespace maniple::nav {

/// A turning point of a taut path.
struct Turn {
  Point at;
  float height = 0;  ///< Rough.
  std::uint32_t step = 0;  ///< Whose portal it lies on.
  bool is_corner = false;  ///< Of a wall.
  bool changes_cost = false;
};

/// Replaces `turns`, which are without the ends. Where the cost changes there is always one, and the step's
/// `at` is moved to it.
void pull_taut(const NavMesh& mesh, Corridor& corridor, std::vector<Turn>& turns);

}  // namespace maniple::nav
