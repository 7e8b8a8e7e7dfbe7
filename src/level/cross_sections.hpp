// The lines from wall to wall across a navmesh's doors and passages, found once for all who will walk them.
#pragma once

#include <span>
#include <vector>

#include "level/seams.hpp"

namespace maniple::nav {

struct CrossSection {
  Vec2 from;         ///< On one wall.
  Vec2 across;       ///< To the other.
  float height = 0;  ///< Halfway.
};

/// Those that are under `widest` metres and touch a square. They are `spacing` apart along each wall, and
/// square to it. `round` has the seams of all the tiles within `widest` of the square.
std::vector<CrossSection> find_cross_sections(const Bounds& square, std::span<const Seams* const> round,
                                              float widest, float spacing, float storey);

}  // namespace maniple::nav
