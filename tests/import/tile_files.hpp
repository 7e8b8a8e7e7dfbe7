#pragma once

#include <string>
#include <vector>

#include "import/mesh_files.hpp"
#include "maniple/grid_files.hpp"

namespace maniple {

class TileFiles : public MeshFiles {
 protected:
  /// A text for each row: `#` for a wall, `.` for a cost of 1, and a digit for another. Or else the error.
  static std::vector<std::string> picture_of(const std::string& path, const TileMapDef& def = {}) {
    const Result<TileGrid> grid = load_tile_grid(path, def);
    if (!grid) return {grid.error().message};
    std::vector<std::string> rows(grid->rows);
    for (std::size_t i = 0; i < grid->costs.size(); ++i)
      rows[i / grid->columns] += std::string_view("#.23456789").at(static_cast<std::size_t>(grid->costs[i]));
    return rows;
  }

  static std::string fault_of(const std::string& path, const TileMapDef& def = {}) {
    const Result<TileGrid> grid = load_tile_grid(path, def);
    return grid ? "(it loaded)" : grid.error().message;
  }
};

}  // namespace maniple
