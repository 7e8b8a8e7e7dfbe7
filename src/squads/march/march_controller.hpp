// The commander on the way: it sets the block's pace, fetches stragglers, takes turns at passages, and breaks
// ranks where a block can get no further as one.
#pragma once

#include <span>

#include "crowd/neighbour_query.hpp"
#include "squads/march/block_avoidance.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

/// Once a beat, for a squad with a move in hand.
void control_march(const TrafficContext& ctx, std::span<Squad> squads, Squad& squad, BlockAvoidance& traffic,
                   NeighbourQuery& neighbours, PassageList& itinerary, NavQuery& nav);

}  // namespace maniple
