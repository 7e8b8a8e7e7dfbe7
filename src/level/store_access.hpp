// Converts between a tile store and a level.
#pragma once

#include <memory>

#include "level/store/tile_store.hpp"

namespace maniple {

/// The tiles are joined into navmeshes on `parallel_for`.
Level level_of(std::shared_ptr<TileStore> store, ParallelFor parallel_for = {});

TileStore& tile_store_of(const Level& level);

}  // namespace maniple
