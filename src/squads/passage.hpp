// A block at passages. It takes turns as a single body does, but asks before it has to close its files, and
// waits in its ranks.
#pragma once

#include "crowd/neighbours.hpp"
#include "squads/squad.hpp"
#include "units/traffic/itinerary.hpp"

namespace maniple {

/// Takes the load of its march off the passages ahead, with a `sign` of -1, or puts it on.
void shift_load(Units& units, const Squad& squad, float sign);

/// Counts its load and renews its turn. It asks for a new march if it should keep right.
/// Returns the body that it must wait for, if any.
Id pass_through(Units& units, Squad& squad, Neighbours& neighbours, Itinerary& scratch);

}  // namespace maniple
