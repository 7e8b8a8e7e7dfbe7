// The stage of a step that ends moves as `arrived` or `partial`.
#pragma once

#include "world/state.hpp"

namespace maniple {

/// Ends the moves whose bodies have settled on their goals.
void end_arrived_moves(State& state);

}  // namespace maniple
