// A tile as Recast's voxels: the spans in which a body has floor and headroom.
#pragma once

#include <Recast.h>

#include <array>

#include "level/bake/voxel/voxel_bake.hpp"

namespace maniple::store {

/// X and Z are measured from the tile's corner, so a level far from the origin bakes as well as one at it.
struct Voxels {
  /// For floors in this range of heights, which is no taller than `tallest_band`.
  Voxels(TileKey tile, Heights floors, const BakeSettings& settings);

  std::array<float, 3> local(Vec3 point) const {
    return {point.x - key.corner().x, point.y, point.z - key.corner().z};
  }

  TileKey key;
  float layer = 0;  ///< m, the height of a voxel
  int headroom = 0;
  int climb = 0;
  std::array<float, 3> low{};
  std::array<float, 3> high{};
};

/// m of height whose floors Recast can hold at once, however many storeys they are.
float tallest_band(const BakeSettings& settings);

/// False if Recast cannot count the spans.
bool rasterise(rcContext& context, const BakeInput& input, const BakeSettings& settings, const Voxels& voxels,
               rcCompactHeightfield& open);

}  // namespace maniple::store
