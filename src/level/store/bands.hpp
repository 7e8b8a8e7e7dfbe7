#pragma once

#include <span>
#include <vector>

#include "level/store/recipe.hpp"

namespace maniple::store {

/// The heights of a tile's floors, in runs from the lowest up that are too far apart to affect each other.
/// A stray triangle kilometres overhead is thus baked apart, and does not stretch the voxels of the rest.
std::vector<Heights> bands_of(TileKey key, std::span<const Triangle> triangles, const Recipe& recipe);

}  // namespace maniple::store
