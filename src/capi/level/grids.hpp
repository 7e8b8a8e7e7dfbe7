#pragma once

#include "capi/bridge/mapping.hpp"
#include "maniple/c/level.h"
#include "maniple/grids.hpp"

namespace maniple {

MANIPLE_C_STRUCT(HeightField, maniple_height_field, columns, rows, heights, origin, column_spacing,
                 row_spacing)
MANIPLE_C_STRUCT(TileGrid, maniple_tile_grid, columns, rows, costs, origin, tile_size, wall_height)

}  // namespace maniple
