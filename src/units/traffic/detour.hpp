// A way round standing bodies, which no navmesh knows of.
#pragma once

#include <optional>

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

struct Detour {
  Vec3 aside;   ///< The first waypoint ...
  Vec3 onward;  ///< ... and the second, from which the way to the walker's aim is free of those bodies.
};

/// The shortest of a fixed set of doglegs that is clear of walls and of bodies that may not be moved.
std::optional<Detour> find_detour(const Bodies& bodies, const Agents& agents, Row row,
                                  NeighbourQuery& neighbours, NavQuery& nav, std::span<const Shield> shields);

}  // namespace maniple
