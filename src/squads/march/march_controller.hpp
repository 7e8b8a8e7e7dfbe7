// Controls a march under way: sets the block's pace, recalls stragglers, takes turns at passages, and breaks
// ranks where the block can get no further.
#pragma once

#include <span>

#include "crowd/neighbour_query.hpp"
#include "squads/march/block_avoidance.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

/// Call once a substep, for a squad that has a move.
void control_march(const TrafficContext& ctx, std::span<Squad> squads, Squad& squad,
                   BlockAvoidance& avoidance, NeighbourQuery& neighbours, PassageList& passages,
                   NavQuery& nav);

}  // namespace maniple
