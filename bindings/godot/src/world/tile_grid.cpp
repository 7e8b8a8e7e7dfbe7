#include "world/tile_grid.hpp"

#include <utility>

#include "enums.hpp"
#include "godot/class.hpp"

namespace binding {

maniple_tile_grid GatheredGrid::view() const {
  maniple_tile_grid whole = grid;
  whole.costs = {costs.data(), costs.size()};
  return whole;
}

TileCosts TileGrid::listed_costs() const {
  gd::Variant array = costs_;
  const std::span<const float> costs = array.elements<float>();
  if (costs.empty()) return {.fault = "it has no tiles. Set layers, or costs and columns"};
  if (def_.columns == 0 || costs.size() % def_.columns != 0) {
    return {.fault = "its " + std::to_string(costs.size()) + " costs do not fill rows of " +
                     std::to_string(def_.columns) + ". Set columns to the map's width"};
  }
  return {.columns = def_.columns,
          .rows = static_cast<std::uint32_t>(costs.size() / def_.columns),
          .costs = {costs.begin(), costs.end()}};
}

GatheredGrid TileGrid::gather() const {
  const gd::Transform place = gd::global_transform(self());
  if (place.rows != gd::Transform().rows)
    return {.fault = "it is turned or scaled. Only move it, and set tile_size"};
  if (layers_.get() && costs_.size() > 0) return {.fault = "it has both layers and costs. Clear one"};
  TileCosts tiles = layers_.get() ? costs_of_layers(layers_.get()) : listed_costs();
  maniple_tile_grid grid = def_;
  grid.columns = tiles.columns;
  grid.rows = tiles.rows;
  const gd::Vec3 first = {static_cast<float>(tiles.first_column), 0, static_cast<float>(tiles.first_row)};
  grid.origin = place.origin + first * grid.tile_size;
  return {grid, std::move(tiles.costs), std::move(tiles.fault)};
}

void TileGrid::register_class() {
  const gd::Class<TileGrid> type("ManipleTileGrid", "Node3D");
  type.property("layers", gd::node("Node"), &TileGrid::layers_);
  type.property("costs", {GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY}, &TileGrid::costs_);
  type.property("columns", gd::range("0,4096,1", "or_greater"), &TileGrid::def_, &maniple_tile_grid::columns);
  type.property("tile_size", metres("0.01,100"), &TileGrid::def_, &maniple_tile_grid::tile_size);
  type.property("wall_height", metres("0,100"), &TileGrid::def_, &maniple_tile_grid::wall_height);
}

}  // namespace binding
