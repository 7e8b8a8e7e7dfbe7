#include "level/import/maps/tiled/tiled.hpp"

#include <algorithm>
#include <utility>

#include "level/import/maps/grid_size.hpp"
#include "level/import/maps/tiled/json_fields.hpp"
#include "level/import/maps/tiled/layer_data.hpp"
#include "level/import/maps/tiled/objects.hpp"
#include "level/import/maps/tiled/tilesets.hpp"
#include "level/limits.hpp"

namespace maniple::importer {
namespace {

// In all layers together: eight layers of the largest grid. A few packed bytes can claim any number.
constexpr std::int64_t kMostLayerCells = std::int64_t{1} << 27;

void require_orthogonal_map(const Json& map) {
  if (!map.contains("layers") || !map.contains("orientation") || !map["orientation"].is_string())
    throw BadFile("this is not a Tiled map; in Tiled, export the map as JSON (.tmj)");
  if (const auto orientation = map["orientation"].get<std::string>(); orientation != "orthogonal") {
    throw BadFile(
        fmt::format("the map is {}, and only orthogonal maps can be read; set its Orientation to Orthogonal",
                    orientation));
  }
  if (integer_in(map, "tilewidth") < 1 || integer_in(map, "tileheight") < 1)
    throw damaged("its tiles have no size");
}

/// The map's cells. For an infinite map, the least rectangle that holds all its chunks.
CellRange extent_of(const Json& map, std::span<const TiledLayer> layers) {
  if (!map.contains("infinite") || map["infinite"] != true)
    return {0, 0, integer_in(map, "width"), integer_in(map, "height")};
  std::optional<CellRange> extent;
  for (const TiledLayer& layer : layers) {
    for (const auto& [cells, data] : layer.chunks) {
      const CellRange old = extent.value_or(cells);
      const std::int64_t column = std::min(old.column, cells.column);
      const std::int64_t row = std::min(old.row, cells.row);
      extent = {column, row, std::max(old.column + old.columns, cells.column + cells.columns) - column,
                std::max(old.row + old.rows, cells.row + cells.rows) - row};
    }
  }
  return extent.value_or(CellRange{});
}

/// Lays layers on a grid, lowest first. A wall in any layer stays, and the highest layer's cost counts.
class LayerPainter {
 public:
  LayerPainter(const Json& map, CellRange extent, LinkedFolder folder)
      : map_(map),
        extent_(extent),
        grid_(grid_of_size(extent.columns, extent.rows)),
        is_painted_(grid_.costs.size()),
        tilesets_(map, std::move(folder)) {}

  void paint(const TiledLayer& layer) {
    for (const TileChunk& chunk : layer.chunks) {
      const std::vector<std::uint32_t> gids = gids_in(*chunk.data, *layer.json, count_cells(chunk.cells));
      for_each_cell(chunk.cells, [&](std::size_t cell, std::size_t in_chunk) {
        if (gids[in_chunk] == 0) return;
        // On a blocked layer any tile blocks, so its tileset is not read.
        mark(cell, layer, layer.is_blocked ? TileProperties{} : tilesets_.properties(gids[in_chunk]));
      });
    }
    for (const MarkedCells& object : objects_of(layer, map_)) {
      count_cells(on_map(object.cells));
      for_each_cell(object.cells,
                    [&](std::size_t cell, std::size_t) { mark(cell, layer, object.properties); });
    }
  }

  TileGrid finish(bool empty_is_open) && {
    for (std::size_t cell = 0; empty_is_open && cell < grid_.costs.size(); ++cell) {
      if (!is_painted_[cell]) grid_.costs[cell] = 1;
    }
    return std::move(grid_);
  }

 private:
  std::size_t count_cells(const CellRange& cells) {
    const std::int64_t count = cells.columns * cells.rows;
    if (count > cells_left_) {
      throw BadFile(
          fmt::format("the layers have over {} cells in all, which is the limit; name some in `leave_out`",
                      with_commas(kMostLayerCells)));
    }
    cells_left_ -= count;
    return count;
  }

  CellRange on_map(const CellRange& cells) const {
    const std::int64_t column = std::max(cells.column, extent_.column);
    const std::int64_t row = std::max(cells.row, extent_.row);
    const std::int64_t columns =
        std::min(cells.column + cells.columns, extent_.column + extent_.columns) - column;
    const std::int64_t rows = std::min(cells.row + cells.rows, extent_.row + extent_.rows) - row;
    return columns > 0 && rows > 0 ? CellRange{column, row, columns, rows} : CellRange{};
  }

  /// Calls `visit` for each of `cells` that is on the map, with its index in the map and its index in
  /// `cells`.
  template <class Visit>
  void for_each_cell(const CellRange& cells, Visit visit) const {
    const CellRange part = on_map(cells);
    for (std::int64_t row = part.row; row < part.row + part.rows; ++row) {
      for (std::int64_t column = part.column; column < part.column + part.columns; ++column) {
        visit((row - extent_.row) * extent_.columns + column - extent_.column,
              (row - cells.row) * cells.columns + column - cells.column);
      }
    }
  }

  void mark(std::size_t cell, const TiledLayer& layer, const TileProperties& properties) {
    float& cost = grid_.costs[cell];
    if (!is_painted_[cell]) cost = 1;
    is_painted_[cell] = true;
    const bool is_blocked = cost == kBlockedTile || layer.is_blocked || properties.blocked.value_or(false);
    cost = is_blocked ? kBlockedTile : properties.cost.value_or(layer.cost.value_or(cost));
  }

  const Json& map_;
  CellRange extent_;
  TileGrid grid_;
  std::vector<bool> is_painted_;
  Tilesets tilesets_;
  std::int64_t cells_left_ = kMostLayerCells;
};

}  // namespace

TileMap read_tiled(std::string_view text, const std::filesystem::path& folder, const TileMapDef& def) {
  const Json map = parse_json(text, true);
  require_orthogonal_map(map);
  const std::vector<TiledLayer> layers = layers_of(map, def);
  const CellRange extent = extent_of(map, layers);
  LayerPainter painter(map, extent, {folder, def.outside_files});
  for (const TiledLayer& layer : layers) with_context(layer.place, [&] { painter.paint(layer); });
  TileGrid grid = std::move(painter).finish(def.empty_is_open);
  if (!def.empty_is_open && std::ranges::count(grid.costs, kBlockedTile) == std::ssize(grid.costs))
    throw BadFile("every cell is blocked or has no tile; paint a floor, or set `empty_is_open`");
  return {std::move(grid), extent.column, extent.row};
}

}  // namespace maniple::importer
