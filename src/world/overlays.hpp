// What the world's debug layers share.
#pragma once

#include "maniple/debug_draw.hpp"
#include "terrain/scenery.hpp"

namespace maniple {

void draw_arrow(DebugDraw& draw, Vec3 from, Vec2 along, Colour colour);

/// The layers "doors", "links", "areas", "unloaded" and "geometry".
void draw_scenery(const Scenery& scenery, DebugDraw& draw);

}  // namespace maniple
