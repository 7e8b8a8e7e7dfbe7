// What a walker does on coming to a passage: it takes its place in the platoon, or stands aside for its turn.
#pragma once

#include "crowd/neighbours.hpp"
#include "units/traffic/itinerary.hpp"
#include "units/units.hpp"

namespace maniple {

/// Fills in the narrow places along a walker's course, and its link.
void read_course(const Units& units, Row row, Itinerary& itinerary);

/// Counts its load, renews its turn or has it wait, and now and then asks for a route with less load. Returns
/// whether it has just come out of the last passage on its course, in a platoon.
bool pass_through(Units& units, Row row, Neighbours& neighbours, Itinerary& scratch);

/// Keeps a link for the direction of a body that is on it.
void hold_link(Units& units, Row row, const Rail& rail, Neighbours& neighbours);

}  // namespace maniple
