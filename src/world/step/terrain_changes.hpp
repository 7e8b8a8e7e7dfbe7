// Updates bodies and their paths after the terrain has changed. Only what a change touches is disturbed.
#pragma once

#include "geometry/region_tree.hpp"
#include "terrain/terrain_adapter.hpp"
#include "world/state.hpp"

namespace maniple {

/// Acts on `state.terrain_changes`, and clears the list.
/// `changes` is scratch.
void react_to_terrain_changes(State& state, const TerrainAdapter& terrain, RegionTree& changes);

}  // namespace maniple
