// A generated level of rooms and streets, of any size.
#pragma once

#include <cstdint>
#include <vector>

#include "maniple/level.hpp"

namespace maniple::bench {

struct City {
  float side = 0;          ///< m; it runs from the origin along +X and +Z
  std::vector<Box> boxes;  ///< The ground, and then the walls.
  std::vector<Box> doors;  ///< Each fills one doorway, and is not among the boxes.
};

/// Blocks of 30 to 70 m stand between streets of 4 to 10 m, which seldom run straight through. Most blocks are
/// buildings, with rooms of 5 to 14 m and doors of 1.6 to 2.4 m; the rest are squares with stalls.
City make_city(float side, std::uint32_t seed);

}  // namespace maniple::bench
