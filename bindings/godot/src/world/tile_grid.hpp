// ManipleTileGrid: level ground in square tiles, from TileMapLayers or from an array of costs.
#pragma once

#include <maniple/maniple.h>

#include "godot/instance.hpp"
#include "world/tile_layers.hpp"

namespace binding {

/// What a node held when a level was gathered.
struct GatheredGrid {
  maniple_tile_grid grid = maniple_default_tile_grid();  ///< Without its costs.
  std::vector<float> costs = {};
  std::string fault = {};  ///< If there is one, the rest means nothing.

  /// The result points into this object.
  maniple_tile_grid view() const;
};

class TileGrid : public gd::Instance {
 public:
  static void register_class();

  GatheredGrid gather() const;

 private:
  TileCosts listed_costs() const;

  gd::NodeLink layers_;
  gd::Variant costs_ = gd::Variant::empty(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY);
  maniple_tile_grid def_ = maniple_default_tile_grid();
};

}  // namespace binding
