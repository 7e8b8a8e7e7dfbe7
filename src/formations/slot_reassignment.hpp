// Keeping early arrivals from walling out late ones.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// If a unit is held up, gives the slots out again by least total squared distance from where all now stand.
/// Those in the way then move up by one, and the late one takes the slot nearest to it. An idle stranger on a
/// slot is sent clear.
void reassign_slots(Formation& formation, const FormationContext& ctx);

}  // namespace maniple
