// A block at passages. It takes turns as a single body does, but asks before it has to close its files, and
// waits in its ranks.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "squads/squad.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

/// Takes the load of its march off the passages ahead, with a `sign` of -1, or puts it on.
void shift_load(const Registry& registry, const Bodies& bodies, Traffic& traffic, const Squad& squad,
                float sign);

/// Counts its load and renews its turn. It asks for a new march if it should keep right.
/// Returns the body that it must wait for, if any.
Id update_passages(const TrafficContext& ctx, Squad& squad, NeighbourQuery& neighbours, PassageList& scratch);

}  // namespace maniple
