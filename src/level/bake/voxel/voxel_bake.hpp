// Bakes one tile for one build of body, with Recast.
#pragma once

#include "level/bake/bake_input.hpp"
#include "level/bake/bake_settings.hpp"

namespace maniple::store {

Result<Tile> bake_from_voxels(TileKey key, const BakeInput& input, const BakeSettings& settings);

}  // namespace maniple::store
