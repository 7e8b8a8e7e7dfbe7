// Bakes a tile from its triangles alone, with no voxels. A layer of floor, less what stands on it and less a
// body's radius, is a polygon with holes; so the result does not depend on a cell, and its cost grows with
// the walls.
#pragma once

#include <optional>

#include "level/bake/voxel/voxel_bake.hpp"

namespace maniple::exact {

/// Nothing if the tile needs voxels: one storey leads to another over it, or it has too many triangles.
std::optional<Tile> bake_exactly(TileKey key, const store::Surroundings& round, const store::Recipe& recipe);

}  // namespace maniple::exact
