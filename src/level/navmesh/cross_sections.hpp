// The lines from wall to wall across a navmesh's doors and passages, found once for all who will walk them.
#pragma once

#include <span>
#include <vector>

#include "level/navmesh/tile_connections.hpp"

namespace maniple::nav {

struct CrossSection {
  Vec2 from;         ///< On one wall.
  Vec2 across;       ///< To the other.
  float height = 0;  ///< Halfway.
};

/// Those that are narrow for a body of `radius` and touch a square. They are square to a wall, and spaced
/// along it as `section_spacing` says. `round` has the seams of all the tiles that they can reach into.
std::vector<CrossSection> find_cross_sections(const Bounds& square, std::span<const Seams* const> round,
                                              float radius, float storey);

}  // namespace maniple::nav
