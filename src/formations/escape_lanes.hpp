// Opening and shutting a formation's lanes, by its escape policy or on the game's word.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// The lane that is open from the start.
Way first_way(Escape escape);

/// Once a tick, for an established formation. False once a degrading one has nobody left.
bool update_escape_lanes(Formation& formation, const UnitContext& ctx);

}  // namespace maniple
