// A short detour round standing bodies, which the navmesh does not know about.
#pragma once

#include <optional>

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

struct Detour {
  Vec3 aside;   ///< The first waypoint.
  Vec3 onward;  ///< The second, from which the way to the steer target is clear of those bodies.
};

/// The shortest of a fixed set of doglegs that is clear of walls and immovable bodies.
std::optional<Detour> find_detour(const Bodies& bodies, const Agents& agents, Row row,
                                  NeighbourQuery& neighbours, NavQuery& nav, std::span<const Shield> shields);

}  // namespace maniple
