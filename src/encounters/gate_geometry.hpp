// The geometry of a gate: which unit is to stand aside, and where, for a given body to walk in.
#pragma once

#include <optional>

#include "encounters/encounters.hpp"

namespace maniple {

/// Of those that would do, the nearest to `from`; a slot whose duty is the gate has a little lead.
std::optional<GatePlan> plan_gate(const Formation& formation, Row custodian, Vec3 from,
                                  const FormationContext& ctx);

/// m, of the widest body that could walk the doorway's line, past the units and their shields as they stand.
float width_of(const Formation& formation, const GatePlan& doorway, const UnitView& ctx);

/// Whether the body is inside, and clear of where the unit and its shield will be again.
bool has_crossed(const Formation& formation, const GatePlan& doorway, const UnitView& ctx, Row row);

/// Whether a point is on the centre's side of the nearest slot, and of the slots' convex hull: it is in that
/// hull, or else the hull does not lie between it and the centre, as where walls close the rest.
bool is_within(const Formation& formation, Vec3 point);

}  // namespace maniple
