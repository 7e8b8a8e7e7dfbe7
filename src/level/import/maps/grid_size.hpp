// Checks the size that a file declares for its grid, before memory is allocated.
#pragma once

#include <cstddef>
#include <cstdint>

#include "maniple/grids.hpp"

namespace maniple::importer {

/// A field with room for its heights. It throws if that size is not allowed.
HeightField field_of_size(std::uint64_t columns, std::uint64_t rows);

/// A grid of blocked tiles. It throws if that size is not allowed, and blames `line` if that is not 0.
TileGrid grid_of_size(std::int64_t columns, std::int64_t rows, std::size_t line = 0);

}  // namespace maniple::importer
