#pragma once

#include <vector>

#include "level/geometry/faces.hpp"

namespace maniple::store {

/// The geometry that blocks bodies within the bake's margin of a tile.
struct BakeInput {
  std::vector<Face> faces;
  std::vector<bool> is_walkable;  ///< By face.
  std::vector<Region> boxes;      ///< The boxes' faces are in `faces` too.
};

}  // namespace maniple::store
