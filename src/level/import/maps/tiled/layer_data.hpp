#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "level/import/common/json_document.hpp"

namespace maniple::importer {

/// The `count` tiles in the "data" of a layer, or of one of its chunks: 0 for none, and without the flags
/// that flip a tile.
std::vector<std::uint32_t> gids_in(const Json& data, const Json& layer, std::size_t count);

}  // namespace maniple::importer
