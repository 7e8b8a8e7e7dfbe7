// Getting on to a link.
#pragma once

#include "crowd/neighbours.hpp"
#include "terrain/scenery.hpp"
#include "units/units.hpp"

namespace maniple {

/// Radii from a link's entrance within which a walker gets on.
inline constexpr float kBoardsFrom = 2.5F;

/// For a walker at the link that it makes for, and not waiting for its turn: puts it on, if the way is clear.
void ask_for_link(Units& units, const Scenery& scenery, Neighbours& neighbours, Row row);

}  // namespace maniple
