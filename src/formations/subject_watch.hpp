// What a tracking formation knows of its subject. One that the game ordered is told where the subject is. One
// that a unit called knows only what that unit and its own units see.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// Once a tick: updates the chase's place and velocity of the subject. For a moment after it was last seen,
/// the subject is taken to run straight on.
void watch_subject(Formation& formation, const FormationContext& ctx);

/// Whether the subject has been out of sight for more than a moment.
bool has_lost_sight(const Formation& formation, const Clock& clock);

}  // namespace maniple
