// Fits a pattern that seals to a place that has no room for it: walls stand in for units, units line the
// drops, and the units that are left over narrow the gaps.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// Gives each slot the facing and the need that it has in the pattern.
void unfit_slots(Formation& formation);

/// Places the slots round a subject at `subject_at`, as the pattern has them if the floor is whole there, and
/// otherwise fitted. False if they cannot seal, and then they have no places.
bool place_cage(Formation& formation, const Surface& surface, Vec3 subject_at, const FormationContext& ctx);

}  // namespace maniple
