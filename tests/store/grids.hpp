// Small height fields and tile grids.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "maniple/grids.hpp"

namespace maniple::test {

inline constexpr float kHole = std::numeric_limits<float>::quiet_NaN();

/// Gentle hills with no symmetry, and one hole.
inline HeightField rolling_field(std::uint32_t columns, std::uint32_t rows, float spacing) {
  HeightField field = {.columns = columns,
                       .rows = rows,
                       .origin = {-3, 1, -2},
                       .column_spacing = spacing,
                       .row_spacing = spacing};
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column)
      field.heights.push_back(static_cast<float>(std::sin(0.3 * column) * std::cos(0.2 * row + 1)));
  }
  field.heights[field.heights.size() / 3] = kHole;
  return field;
}

/// A `#` is blocked, a `.` is open, and a digit is a cost.
inline TileGrid drawn_grid(const std::vector<std::string>& rows, float tile_size) {
  TileGrid grid = {.columns = static_cast<std::uint32_t>(rows[0].size()),
                   .rows = static_cast<std::uint32_t>(rows.size()),
                   .tile_size = tile_size};
  for (std::string row : rows) {
    std::ranges::replace(row, '#', '0');
    for (const char tile : row) grid.costs.push_back(tile == '.' ? 1 : static_cast<float>(tile - '0'));
  }
  return grid;
}

}  // namespace maniple::test
