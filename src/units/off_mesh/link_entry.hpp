// Getting on to a link.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "terrain/scenery.hpp"
#include "units/context.hpp"

namespace maniple {

/// Radii from a link's entrance within which a walker gets on.
inline constexpr float kLinkEntryRange = 2.5F;

/// For a walker at the link that it makes for, and not waiting for its turn: puts it on, if the way is clear.
void try_enter_link(const TrafficContext& ctx, const Scenery& scenery, NeighbourQuery& neighbours, Row row);

}  // namespace maniple
