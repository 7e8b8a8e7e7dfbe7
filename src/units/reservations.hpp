// Summoning: a group takes units for its own use. Nothing here ever makes a unit.
#pragma once

#include <vector>

#include "units/units.hpp"

namespace maniple {

/// The group that has reserved the unit, if any.
Id reserver_of(const Units& units, Id unit);

/// The formation whose mission it is on, or whoever it is in conversation with, if any.
Id engager_of(const Units& units, Id unit);

/// Whether a group could take it now: it is a ready, free unit that is at most strolling, and no Custodian.
bool is_summonable(const Units& units, Row row);

/// In row order, the summonable units that a selection admits. Its zone and its group must exist, or name
/// nothing.
std::vector<Row> summonable_units(const Units& units, const Selection& selection);

/// For a summonable unit. Its stroll gives way.
void reserve_unit(Units& units, Group& group, Row row);

/// Frees the unit, if it is reserved. A move of the group's ends for this reason, and the unit stops.
void release_unit(Units& units, Row row, Outcome why);

void release_all(Units& units, Group& group);

}  // namespace maniple
