// Recast's pipeline for one tile.
#pragma once

#include <span>

#include "level/store/recipe.hpp"

namespace maniple::store {

/// `triangles` are those that block bodies and touch the tile or its border. `solids` are filled, so that no
/// floor is found inside them.
Result<Tile> bake_tile(TileKey key, std::span<const Triangle> triangles, std::span<const Region> solids,
                       const Recipe& recipe);

}  // namespace maniple::store
