// Bakes a tile from its triangles alone, with no voxels. A storey's floor, minus its walls and a body's
// radius, is a polygon with holes. The result does not depend on a cell size, and the cost grows with the
// number of walls.
#pragma once

#include <optional>

#include "level/bake/bake_input.hpp"
#include "level/bake/bake_settings.hpp"

namespace maniple::exact {

/// Returns nothing if the tile needs voxels: a floor leads to another above it, or there are too many
/// triangles.
std::optional<Tile> bake_exactly(TileKey key, const store::BakeInput& input,
                                 const store::BakeSettings& settings);

/// The same, but where a floor leads to another above it, cuts the tile into windows that each hold either
/// the way up or the room beneath. That is many times quicker than voxels, and makes more polygons.
std::optional<Tile> bake_in_windows(TileKey key, const store::BakeInput& input,
                                    const store::BakeSettings& settings);

}  // namespace maniple::exact
