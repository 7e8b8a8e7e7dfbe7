// Where the lines of a height field or of a tile grid lie in Maniple's own space.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "maniple/result.hpp"
#include "maniple/space.hpp"
#include "maniple/types.hpp"

namespace maniple::store {

/// A grid as its host gives it.
struct GridLinesDef {
  std::string name;           ///< For messages.
  Vec3 origin;                ///< In the host's space.
  std::uint32_t columns = 0;  ///< Of lines.
  std::uint32_t rows = 0;
  float column_spacing = 1;  ///< m
  float row_spacing = 1;
};

struct GridLines {
  std::vector<float> xs;  ///< Rising, as are `zs`.
  std::vector<float> zs;
  float y = 0;                    ///< Of the origin.
  bool reverses_columns = false;  ///< The host's first column is the last here.
  bool reverses_rows = false;

  /// Puts values that are row by row in the host's order into the order of `xs` and `zs`.
  void reorder(std::vector<float>& values, std::size_t columns) const;
};

/// `name` is the setting's, such as "tile_grid.tile_size".
Status check_spacing(const std::string& name, float spacing);

/// Checks that a grid has `columns` * `rows` values, and at most `most`. `values` is their name in a message.
Status check_count(const std::string& name, const std::string& values, std::uint32_t columns,
                   std::uint32_t rows, std::size_t count, std::uint64_t most);

/// As "at column 3 of row 7".
std::string place_in_grid(std::size_t index, std::uint32_t columns);

/// The spacings have been checked. A grid that leaves the world is an error.
Result<GridLines> make_grid_lines(const GridLinesDef& def, const Space& space);

}  // namespace maniple::store
