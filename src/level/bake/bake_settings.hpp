// How finely a level is baked for one build of body.
#pragma once

#include "level/source/source.hpp"

namespace maniple::store {

struct BakeSettings {
  Build build;
  int cells = 0;             ///< Voxel cells along a tile's side.
  int border = 0;            ///< Cells of its neighbours that a tile's bake must see.
  float least_normal_y = 0;  ///< The least Y of the unit normal of a walkable triangle.
  float outline_error = 0;   ///< m by which a side may cut into a wall's margin

  float cell() const { return kTileSide / static_cast<float>(cells); }
  float margin() const { return static_cast<float>(border) * cell(); }
};

Status check_build(const Build& build);

/// Rounds the radius and height up to 5 cm, so that bodies of nearly one size share a bake.
Build rounded(const Build& build);

/// Unless the level names a cell, chooses one that about divides the radius.
BakeSettings bake_settings_for(const Build& build, const Manifest& manifest);

}  // namespace maniple::store
