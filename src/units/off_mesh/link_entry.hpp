// Entering an off-mesh link.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "terrain/scenery.hpp"
#include "units/context.hpp"

namespace maniple {

/// Radii from a link's entrance within which an agent enters it.
inline constexpr float kLinkEntryRange = 2.5F;

/// Puts an agent on the link that it has reached, unless the agent awaits its turn or the way is not clear.
void try_enter_link(const TrafficContext& ctx, const Scenery& scenery, NeighbourQuery& neighbours, Row row);

}  // namespace maniple
