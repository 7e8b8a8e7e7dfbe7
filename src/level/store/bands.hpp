#pragma once

#include <span>
#include <vector>

#include "level/store/recipe.hpp"

namespace maniple::store {

/// The heights of a tile's floors from the lowest up, in ranges that Recast can hold. A tower is thus baked a
/// few dozen storeys at a time, and a stray triangle kilometres overhead is baked apart.
std::vector<Heights> bands_of(TileKey key, std::span<const Triangle> triangles, const Recipe& recipe);

}  // namespace maniple::store
