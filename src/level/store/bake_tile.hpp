// Bakes one tile for one build of body.
#pragma once

#include <span>
#include <vector>

#include "level/store/recipe.hpp"

namespace maniple::store {

/// What blocks bodies within the recipe's margin of a tile.
struct Surroundings {
  std::vector<Face> faces;
  std::span<const Region> boxes;  ///< Their faces are among the others.
};

Result<Tile> bake_tile(TileKey key, const Surroundings& round, const Recipe& recipe);

}  // namespace maniple::store
