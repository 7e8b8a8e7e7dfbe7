// What bodies and their plans do about changes to the terrain. Nothing that a change leaves alone is
// disturbed.
#pragma once

#include "world/state.hpp"

namespace maniple {

/// Acts on `state.changes`, and clears them.
void apply_terrain_changes(State& state);

}  // namespace maniple
