// Large open levels, for seeing what size costs.
#pragma once

#include <cmath>
#include <cstdint>

#include "maniple/level.hpp"

namespace maniple::bench {

using HeightFunction = double (*)(double x, double z);

/// Nowhere steeper than 20 degrees.
inline double gentle_hills(double x, double z) {
  return 12 * std::sin(x * 0.013) * std::cos(z * 0.011) + 3 * std::sin(x * 0.05 + 1) * std::sin(z * 0.047);
}

/// With crags, whose sides are too steep to walk.
inline double rugged_hills(double x, double z) {
  return gentle_hills(x, z) + 9 * std::sin(x * 0.11 + 2 * std::sin(z * 0.02)) * std::sin(z * 0.09);
}

/// `side` and `spacing` are in metres.
inline HeightField make_field(HeightFunction height_at, std::uint32_t side, std::uint32_t spacing) {
  const std::uint32_t lines = side / spacing + 1;
  HeightField field = {.columns = lines, .rows = lines};
  field.column_spacing = field.row_spacing = static_cast<float>(spacing);
  field.heights.reserve(std::size_t{lines} * lines);
  for (std::uint32_t z = 0; z <= side; z += spacing) {
    for (std::uint32_t x = 0; x <= side; x += spacing)
      field.heights.push_back(static_cast<float>(height_at(x, z)));
  }
  return field;
}

/// In quads of 4 m.
inline Mesh make_hills(HeightFunction height_at, std::uint32_t side) {
  return make_level({}, {.height_field = make_field(height_at, side, 4)})->mesh();
}

inline LevelDef make_flat_box(float side) { return {.boxes = {{{0, -1, 0}, {side, 0, side}}}}; }

/// A house of 10 by 10 m in each lot of 20 by 20.
inline LevelDef make_box_town(int lots_a_side) {
  LevelDef def = make_flat_box(20.0F * static_cast<float>(lots_a_side));
  for (int lot = 0; lot < lots_a_side * lots_a_side; ++lot) {
    const int column = lot % lots_a_side;
    const int row = lot / lots_a_side;
    const auto x = static_cast<float>(20 * column + 3 + lot % 5);
    const auto z = static_cast<float>(20 * row + 3 + lot % 3);
    def.boxes.push_back({{x, 0, z}, {x + 10, 6, z + 10}});
  }
  return def;
}

}  // namespace maniple::bench
