// The commander on the way: it sets the block's pace, fetches stragglers, claims narrow places, and breaks
// ranks where a block can get no further as one.
#pragma once

#include <span>

#include "squads/traffic.hpp"

namespace maniple {

/// Once a beat, for a squad with a move in hand.
void lead(Units& units, std::span<Squad> squads, Squad& squad, Traffic& traffic, Surveyor& surveyor);

}  // namespace maniple
