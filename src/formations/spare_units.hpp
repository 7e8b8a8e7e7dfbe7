// Where the units stand by that a fitted cage has no use for. Each stays on its own side of the cage, so that
// it never has to push through.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// Moves each spare slot to the first free place on its unit's way in, a little short of the cage.
void place_spares(Formation& formation, const FormationContext& ctx);

}  // namespace maniple
