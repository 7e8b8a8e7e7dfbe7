// Opens a baked file as a tile store, and writes a store to a baked file. Paths are UTF-8.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "level/store/tile_store.hpp"

namespace maniple::store {

Result<std::shared_ptr<TileStore>> open_baked(const std::string& path, const BakedDef& def);
Result<std::shared_ptr<TileStore>> open_baked(std::vector<std::byte> bytes, const BakedDef& def);

Status write_baked(TileStore& store, std::span<const Build> builds, const std::string& path);

}  // namespace maniple::store
