// Steers the units of a tracking formation over the last few metres: round the subject, and along with a slot
// that moves. Paths are renewed too seldom for that.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// Once a tick: steers each unit that is near its slot and has a clear way there.
void steer_members(Formation& formation, const FormationContext& ctx);

}  // namespace maniple
