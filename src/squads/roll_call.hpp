// The commander on the way: it sets the block's pace, fetches stragglers, takes turns at passages, and breaks
// ranks where a block can get no further as one.
#pragma once

#include <span>

#include "crowd/neighbours.hpp"
#include "squads/traffic.hpp"
#include "units/traffic/itinerary.hpp"

namespace maniple {

/// Once a beat, for a squad with a move in hand.
void lead(Units& units, std::span<Squad> squads, Squad& squad, Traffic& traffic, Neighbours& neighbours,
          Itinerary& itinerary, Surveyor& surveyor);

}  // namespace maniple
