// Getting on to a link. One direction has it at a time.
#pragma once

#include "crowd/neighbours.hpp"
#include "terrain/scenery.hpp"
#include "units/units.hpp"

namespace maniple {

/// Radii before a link at which a walker starts to ask for it.
inline constexpr float kAsksForLink = 10;

/// For a walker near the link that it makes for: puts it on the link, or keeps it out of the way of those who
/// come off it.
void ask_for_link(Units& units, const Scenery& scenery, Neighbours& neighbours, Row row);

/// Keeps the link for this rider's direction.
void note_rider(Units& units, const Rail& rail);

/// Once a tick.
void age_link_turns(Units& units);

}  // namespace maniple
