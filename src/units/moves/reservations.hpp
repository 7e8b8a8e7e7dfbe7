// Reservations: a group takes existing units for its own use. Nothing here creates a unit.
#pragma once

#include <vector>

#include "units/context.hpp"

namespace maniple {

/// The group that has reserved the unit, if any.
Id reserver_of(const Ledger& ledger, Id unit);

/// The formation whose mission the unit is on, or its partner in a conversation, if any.
Id attention_holder_of(const Ledger& ledger, Id unit);

/// Whether a group could reserve the unit: it is ready, free, at most passing its time, and no Custodian.
bool is_summonable(const UnitView& ctx, Row row);

/// The summonable units that match a selection, in row order. Its zone and group must exist or be null.
std::vector<Row> summonable_units(const UnitView& ctx, const Selection& selection);

/// Reserves a summonable unit, and ends its pastime.
void reserve_unit(const UnitContext& ctx, Group& group, Row row);

/// Frees the unit, if it is reserved. A move of the group's ends with `why`, and the unit stops.
void release_unit(const UnitContext& ctx, Row row, Outcome why);

/// The same, but the group still lists the unit, so that many can be taken off its list in one pass. Returns
/// the group, or null.
Group* end_reservation(const UnitContext& ctx, Row row, Outcome why);

void release_all(const UnitContext& ctx, Group& group);

}  // namespace maniple
