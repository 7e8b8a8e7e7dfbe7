// How finely a level is baked for one build of body.
#pragma once

#include "level/source/source.hpp"

namespace maniple::store {

struct Recipe {
  Build build;
  int cells = 0;            ///< Along a tile's side.
  int border = 0;           ///< Cells of its neighbours that a tile's bake must see.
  float least_upright = 0;  ///< Of a triangle that this build can walk on.
  float outline_error = 0;  ///< m by which a side may cut into a wall's margin

  float cell() const { return kTileSide / static_cast<float>(cells); }
  float margin() const { return static_cast<float>(border) * cell(); }
};

Status check_build(const Build& build);

/// Bodies of nearly one size share a bake: that of the next round size up.
Build rounded(const Build& build);

/// Unless the level names a cell, chooses one that about divides the radius.
Recipe recipe_for(const Build& build, const Catalogue& catalogue);

}  // namespace maniple::store
