// The commander on the way: it sets the block's pace, fetches stragglers, claims narrow places, and breaks
// ranks where a block can get no further as one.
#pragma once

#include <span>

#include "squads/squad.hpp"

namespace maniple {

/// Once a beat, for a squad with a move in hand.
void lead(Units& units, std::span<const Squad> squads, Squad& squad, Surveyor& surveyor);

}  // namespace maniple
