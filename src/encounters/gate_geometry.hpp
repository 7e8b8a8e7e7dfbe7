// The geometry of a gate: which unit stands aside, and where, so that a given body can walk in.
#pragma once

#include <optional>

#include "encounters/encounters.hpp"

namespace maniple {

/// Plans a gate at the suitable slot nearest to `from`. Slots whose duty is `gate` are slightly preferred.
std::optional<GatePlan> plan_gate(const Formation& formation, Row custodian, Vec3 from,
                                  const FormationContext& ctx);

/// The width in m of the widest body that could walk the gate's line, past the units and their shields.
float gate_width(const Formation& formation, const GatePlan& plan, const UnitView& ctx);

/// Whether the body is inside, and clear of where the unit and its shield will be again.
bool has_crossed(const Formation& formation, const GatePlan& plan, const UnitView& ctx, Row row);

/// Whether `point` is nearer the centre than its nearest slot is, and on the centre's side of the slots'
/// convex hull: inside the hull, or with no hull between it and the centre, as where walls close the rest.
bool is_inside_formation(const Formation& formation, Vec3 point);

}  // namespace maniple
