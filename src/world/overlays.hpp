// What the world's debug layers share.
#pragma once

#include "maniple/debug_draw.hpp"
#include "terrain/landscape.hpp"
#include "units/units.hpp"

namespace maniple {

void draw_arrow(DebugDraw& draw, Vec3 from, Vec2 along, Colour colour);

/// The layers "doors", "links", "areas", "unloaded" and "geometry".
void draw_scenery(const Scenery& scenery, DebugDraw& draw);

/// The layers "sight" and "zones".
void draw_ecosystem(const Units& units, const Landscape& landscape, const Scenery& scenery, DebugDraw& draw);

}  // namespace maniple
