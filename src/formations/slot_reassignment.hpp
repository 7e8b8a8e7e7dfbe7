// Reassigns slots so that early arrivals do not wall out late ones.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// If a unit is held up, assigns the slots again by least total squared distance from where the units now
/// stand. The units in the way then each move up by one slot, and the late unit takes the nearest. An idle
/// bystander on a slot is sent away. A spare unit that is held up by the finished cage stands by where it is.
void reassign_slots(Formation& formation, const FormationContext& ctx);

}  // namespace maniple
