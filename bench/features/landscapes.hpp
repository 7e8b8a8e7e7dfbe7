// Levels from a seed. No side lies along an axis, and no size is round.
#pragma once

#include <cstdint>

#include "maniple/scenery.hpp"

namespace maniple::bench {

enum class Landscape : std::uint8_t {
  field,  ///< Level and empty.
  hills,  ///< A few metres high, with no level triangle.
  town,   ///< Houses of 6 to 14 m, each turned a little, between streets of about 4 to 12 m.
  city,   ///< Buildings full of rooms and doors, as in the benchmark of paths. It is square.
};

/// `area` is in m².
Mesh make_landscape(Landscape landscape, float area, std::uint32_t seed);

}  // namespace maniple::bench
