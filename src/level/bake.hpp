// Recast's pipeline for one tile.
#pragma once

#include <memory>
#include <span>

#include "level/tiling.hpp"

namespace maniple {

struct FreeTileData {
  void operator()(unsigned char* data) const;
};

/// A tile in Detour's format. It has no data if there is nowhere to stand.
struct BakedTile {
  std::unique_ptr<unsigned char, FreeTileData> data;
  int size = 0;
  int polygons = 0;
};

/// `solids` are filled, so that no floor is found inside them.
Result<BakedTile> bake_tile(const Mesh& mesh, std::span<const Box> solids, const Build& build,
                            const Tiling& tiling, const TileSource& source);

}  // namespace maniple
