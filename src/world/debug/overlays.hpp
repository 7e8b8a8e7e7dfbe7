// The functions that draw the world's debug layers.
#pragma once

#include "formations/formation.hpp"
#include "maniple/debug_draw.hpp"

namespace maniple {

struct State;

void draw_arrow(DebugDraw& draw, Vec3 from, Vec2 along, Colour colour);

/// The layers "right of way" and "load".
void draw_traffic(const State& state, DebugDraw& draw);

/// The layers "doors", "links", "areas", "unloaded" and "geometry".
void draw_scenery(const Scenery& scenery, DebugDraw& draw);

/// The layers "sight" and "zones".
void draw_ecosystem(const UnitView& ctx, const TerrainAdapter& terrain, const Scenery& scenery,
                    DebugDraw& draw);

/// The layers "patrols" and "noises".
void draw_guards(const UnitView& ctx, DebugDraw& draw);

/// The layers "shields" and "gaps".
void draw_formations(const UnitView& ctx, std::span<const Formation> formations, DebugDraw& draw);

struct Encounters;

/// The layer "encounters".
void draw_encounters(const Clock& clock, const Registry& registry, const Encounters& encounters,
                     DebugDraw& draw);

}  // namespace maniple
