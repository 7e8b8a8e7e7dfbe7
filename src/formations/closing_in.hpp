// Brings the units of a tracking formation to slots that move with the subject. A unit that is far off takes
// a path to where its slot will be. One that is near is steered in each tick, and goes round the subject.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// How well the units can get to the slots that they were given.
enum class SlotReach : std::uint8_t { all, some, none };

/// Gives each slot to the unit that can best get there, and renews the paths of those that are not steered.
SlotReach assign_moving_slots(Formation& formation, const Surface& surface, const FormationContext& ctx);

/// Once a tick: steers each unit that is near its slot and has a clear way there.
void steer_members(Formation& formation, const FormationContext& ctx);

/// Whether the slot's unit is within `distance` metres of it.
bool is_near_slot(const FormationContext& ctx, const Formation& formation, const FormationSlot& slot,
                  float distance);

}  // namespace maniple
