// A block takes turns at passages as one body does, but asks before its files must close, and waits in ranks.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "squads/squad.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

/// Adds the march's load to the passages ahead, or removes it with a `sign` of -1.
void shift_load(const Registry& registry, const Bodies& bodies, Traffic& traffic, const Squad& squad,
                float sign);

/// Counts the block's load and renews its turn. Requests a new march if the block should keep right. Returns
/// the body that the block must wait for, if any.
Id update_passages(const TrafficContext& ctx, Squad& squad, NeighbourQuery& neighbours, PassageList& scratch);

}  // namespace maniple
