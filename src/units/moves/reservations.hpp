// Summoning: a group takes units for its own use. Nothing here ever makes a unit.
#pragma once

#include <vector>

#include "units/context.hpp"

namespace maniple {

/// The group that has reserved the unit, if any.
Id reserver_of(const Ledger& ledger, Id unit);

/// The formation whose mission it is on, or whoever it is in conversation with, if any.
Id attention_holder_of(const Ledger& ledger, Id unit);

/// Whether a group could take it now: it is a ready, free unit that is at most strolling, and no Custodian.
bool is_summonable(const UnitView& ctx, Row row);

/// In row order, the summonable units that a selection admits. Its zone and its group must exist, or name
/// nothing.
std::vector<Row> summonable_units(const UnitView& ctx, const Selection& selection);

/// For a summonable unit. Its stroll gives way.
void reserve_unit(const UnitContext& ctx, Group& group, Row row);

/// Frees the unit, if it is reserved. A move of the group's ends for this reason, and the unit stops.
void release_unit(const UnitContext& ctx, Row row, Outcome why);

void release_all(const UnitContext& ctx, Group& group);

}  // namespace maniple
