#pragma once

#include <vector>

#include "level/bake/voxel/voxel_bake.hpp"

namespace maniple::store {

/// The heights of a tile's floors from the lowest up, in ranges that Recast can hold. A tower is thus baked a
/// few dozen storeys at a time, and a stray triangle kilometres overhead is baked apart.
std::vector<Heights> bands_of(TileKey key, const BakeInput& input, const BakeSettings& settings);

}  // namespace maniple::store
