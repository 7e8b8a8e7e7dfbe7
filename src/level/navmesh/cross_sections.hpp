// The lines from wall to wall across a navmesh's doors and passages, found once and shared by all paths.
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

/// The sections that are narrow for a body of `radius` and touch `square`. Each is perpendicular to a wall,
/// and they are spaced by `section_spacing`. `nearby` has the connections of all the tiles that a section can
/// reach.
std::vector<CrossSection> find_cross_sections(const Bounds& square,
                                              std::span<const TileConnections* const> nearby, float radius,
                                              float storey);

}  // namespace maniple::nav
