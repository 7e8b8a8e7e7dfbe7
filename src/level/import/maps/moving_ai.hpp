#pragma once

#include <string_view>

#include "maniple/grids.hpp"

namespace maniple::importer {

/// A .map file of the Moving AI benchmarks (Sturtevant, 2012), top row first.
TileGrid read_moving_ai(std::string_view text);

}  // namespace maniple::importer
