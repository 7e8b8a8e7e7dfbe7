// The rules of `first_flaw` that are about squads. Each may rely on those before it.
#pragma once

#include "world/state.hpp"

namespace maniple {

/// Each record is vacant, or one squad's and shared, or one body's and not.
bool walkers_are_accounted_for(const State& state);
bool squads_match_soldiers(const State& state);
bool ranks_match_marches(const State& state);

}  // namespace maniple
