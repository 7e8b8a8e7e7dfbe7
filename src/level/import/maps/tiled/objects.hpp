#pragma once

#include <vector>

#include "level/import/maps/tiled/layers.hpp"
#include "level/import/maps/tiled/properties.hpp"

namespace maniple::importer {

/// The cells that an object covers, and its properties.
struct MarkedCells {
  CellRange cells;
  TileProperties properties;
};

/// The objects of a layer that block or have a cost. Throws if such an object is not an unrotated rectangle.
std::vector<MarkedCells> objects_of(const TiledLayer& layer, const Json& map);

}  // namespace maniple::importer
