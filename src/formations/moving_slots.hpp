// Matches the units of a tracking formation to slots that move with the subject, by the walks that go round
// it. A unit that is far off takes a path to where its slot will be.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// How well the units can get to the slots that they were given.
struct SlotReach {
  bool has_any = false;               ///< Some unit has a way.
  bool is_plugged = false;            ///< The subject stands in the only way to a required slot.
  bool is_waiting = false;            ///< A required unit is on a link or on floor that is missing.
  std::vector<std::size_t> stranded;  ///< The slots whose units have no way at all.
};

/// Gives each slot to the unit that can best get there, and renews the paths of those that are not steered.
SlotReach assign_moving_slots(Formation& formation, const Surface& surface, const FormationContext& ctx);

}  // namespace maniple
