#include "world/tile_layers.hpp"

#include <algorithm>

#include "godot/instance.hpp"

namespace binding {
namespace {

using gd::Variant;

/// As the library's limit, but met before the memory is taken.
constexpr std::int64_t kMostCells = std::int64_t{1} << 24;

struct PlacedTile {
  std::int32_t column = 0;
  std::int32_t row = 0;
  bool is_blocked = false;
  float cost = 0;  ///< 0 if it gives none.
};

/// In the order in which they are drawn.
void find_layers(const Variant& node, std::vector<Variant>& layers) {
  if (node.call("is_in_group", "maniple_ignore").is_true()) return;
  if (node.is_a("TileMapLayer") && node.get("enabled").is_true() && node.get("tile_set"))
    layers.push_back(node);
  for (const Variant& child : gd::children_of(node)) find_layers(child, layers);
}

Variant custom_data(const Variant& tile, const char* name) {
  return tile.call("has_custom_data", name).is_true() ? tile.call("get_custom_data", name) : Variant();
}

void append_tiles(const Variant& layer, std::vector<PlacedTile>& tiles) {
  const int physics_layers = layer.get("collision_enabled").is_true()
                                 ? layer.get("tile_set").call("get_physics_layers_count").as<int>()
                                 : 0;
  const Variant cells = layer.call("get_used_cells");
  for (std::int64_t i = 0, count = cells.size(); i < count; ++i) {
    const Variant cell = cells.at(i);
    const Variant data = layer.call("get_cell_tile_data", cell);  // Null for a scene's tile.
    bool is_blocked = custom_data(data, "blocked").is_true();
    for (int physics = 0; physics < physics_layers && !is_blocked; ++physics)
      is_blocked = data.call("get_collision_polygons_count", physics).as<int>() > 0;
    const Variant cost = custom_data(data, "cost");
    tiles.push_back({cell.get("x").as<std::int32_t>(), cell.get("y").as<std::int32_t>(), is_blocked,
                     cost.type() == GDEXTENSION_VARIANT_TYPE_NIL ? 0 : cost.as<float>()});
  }
}

TileCosts painted(const std::vector<PlacedTile>& tiles) {
  const auto [left, right] = std::ranges::minmax(tiles, {}, &PlacedTile::column);
  const auto [top, bottom] = std::ranges::minmax(tiles, {}, &PlacedTile::row);
  const std::int64_t columns = std::int64_t{right.column} - left.column + 1;
  const std::int64_t rows = std::int64_t{bottom.row} - top.row + 1;
  if (columns > kMostCells / rows) {
    return {.fault = "its tiles span " + std::to_string(columns) + " by " + std::to_string(rows) +
                     " cells, and the limit is 16,777,216 in all. Erase any stray ones"};
  }
  TileCosts map = {left.column, top.row, static_cast<std::uint32_t>(columns),
                   static_cast<std::uint32_t>(rows), std::vector<float>(columns * rows)};
  const auto cost_under = [&](const PlacedTile& tile) -> float& {
    return map.costs[(tile.row - map.first_row) * columns + (tile.column - map.first_column)];
  };
  for (const PlacedTile& tile : tiles) {
    float& cost = cost_under(tile);
    if (tile.cost != 0 || cost == 0) cost = tile.cost != 0 ? tile.cost : 1;
  }
  for (const PlacedTile& tile : tiles) {
    if (tile.is_blocked) cost_under(tile) = 0;
  }
  return map;
}

}  // namespace

TileCosts costs_of_layers(const Variant& root) {
  std::vector<Variant> layers;
  find_layers(root, layers);
  std::vector<PlacedTile> tiles;
  for (const Variant& layer : layers) {
    constexpr int kSquare = 0;  // TileSet.TILE_SHAPE_SQUARE
    if (layer.get("tile_set").get("tile_shape").as<int>() != kSquare)
      return {.fault = "the tiles of " + gd::describe(layer) + " are not square. Give costs instead"};
    append_tiles(layer, tiles);
  }
  if (tiles.empty()) return {.fault = "no TileMapLayer at or under " + gd::describe(root) + " has a tile"};
  return painted(tiles);
}

}  // namespace binding
