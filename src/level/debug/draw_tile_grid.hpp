// Draws the debug layers of a tile grid: the tops of its walls, and its costs.
#pragma once

#include "level/source/source.hpp"
#include "maniple/debug_draw.hpp"

namespace maniple::nav {

/// Begins "walls" and "costs", each only if there is something to draw in it.
void draw_tile_grid(const store::Source& source, DebugDraw& draw);

}  // namespace maniple::nav
