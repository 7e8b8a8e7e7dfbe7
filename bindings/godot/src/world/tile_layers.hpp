// The costs that TileMapLayers give to their cells, by the rules for a Tiled map.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "godot/variant.hpp"

namespace binding {

/// A rectangle of cells.
struct TileCosts {
  std::int32_t first_column = 0;
  std::int32_t first_row = 0;
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  std::vector<float> costs = {};  ///< Row by row; 0 is a wall.
  std::string fault = {};         ///< If there is one, the rest means nothing.
};

/// Of the enabled layers at and under `root`, but for those in the group "maniple_ignore".
TileCosts costs_of_layers(const gd::Variant& root);

}  // namespace binding
