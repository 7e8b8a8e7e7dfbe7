#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "maniple/grid_files.hpp"

namespace maniple::importer {

struct TileMap {
  TileGrid grid;  ///< Top row first.
  /// The map's own numbers for the grid's first tile. In an infinite map they may be other than 0.
  std::int64_t first_column = 0;
  std::int64_t first_row = 0;
};

/// A map in Tiled's JSON. Its tilesets are looked for from `folder`.
TileMap read_tiled(std::string_view text, const std::filesystem::path& folder, const TileMapDef& def);

}  // namespace maniple::importer
