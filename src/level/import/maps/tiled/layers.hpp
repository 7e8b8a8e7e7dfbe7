#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "level/import/common/json_document.hpp"
#include "maniple/grid_files.hpp"

namespace maniple::importer {

/// A rectangle of a map's cells.
struct CellRange {
  std::int64_t column = 0;
  std::int64_t row = 0;
  std::int64_t columns = 0;
  std::int64_t rows = 0;
};

/// All of a finite layer's tiles, or one chunk of an infinite one's.
struct TileChunk {
  CellRange cells;
  const Json* data = nullptr;
};

/// A layer, with the settings that it inherits from its groups.
struct TiledLayer {
  const Json* json = nullptr;
  std::string place;  ///< As messages name it.
  bool is_blocked = false;
  std::optional<float> cost;
  double offset_x = 0;  ///< Tiles.
  double offset_y = 0;
  std::vector<TileChunk> chunks;
};

/// The layers that count, lowest first, whether shown or hidden. They point into the map.
std::vector<TiledLayer> layers_of(const Json& map, const TileMapDef& def);

}  // namespace maniple::importer
