// Bakes one tile for one build of body, with Recast.
#pragma once

#include <vector>

#include "level/bake/bake_settings.hpp"

namespace maniple::store {

/// What blocks bodies within the recipe's margin of a tile.
struct Surroundings {
  std::vector<Face> faces;
  std::vector<bool> is_walkable;  ///< By face.
  std::vector<Region> boxes;      ///< Their faces are among the others.
};

Result<Tile> bake_from_voxels(TileKey key, const Surroundings& round, const Recipe& recipe);

}  // namespace maniple::store
