// Opens and shuts a formation's escape lanes, by its escape policy or at the game's request.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// The lane that is open from the start.
Way initial_lane(Escape escape);

/// Call once a tick for an established formation. False once a degrading formation has no units left.
bool update_escape_lanes(Formation& formation, const UnitContext& ctx);

}  // namespace maniple
