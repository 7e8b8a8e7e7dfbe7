#pragma once

#include <vector>

#include "level/import/maps/tiled/layers.hpp"
#include "level/import/maps/tiled/properties.hpp"

namespace maniple::importer {

/// The cells that an object covers, and what it makes of them.
struct MarkedCells {
  CellRange cells;
  TileTraits traits;
};

/// The objects of a layer that block or have a cost. It throws if one of those is no upright rectangle.
std::vector<MarkedCells> objects_of(const TiledLayer& layer, const Json& map);

}  // namespace maniple::importer
