// A squad that follows a body. Its slots are given out once, and are then drawn along behind that body.
#pragma once

#include "squads/squad.hpp"
#include "terrain/nav_query.hpp"

namespace maniple {

/// The point that lies `back` metres behind another on a surface, or as far as can be walked straight.
Vec3 place_behind(const Surface& surface, Vec3 point, Vec2 facing, float back);

/// Puts the anchor short of `mark`, on the squad's side of it, and asks for slots there.
void form_behind(const AgentContext& ctx, Squad& squad, Move& move, Vec3 mark);

/// Moves the slots on after `mark`, which is on the widest soldier's surface, and sets each soldier's speed
/// for the next `period` seconds. The ranks lie along the path from the last of them to the mark, so they
/// bend round corners. Where that will not do, it forms the squad behind the mark afresh.
void update_following_slots(const TrafficContext& ctx, Squad& squad, Move& move, Vec3 mark, float period,
                            NavQuery& nav, Route& path, Route& scratch);

}  // namespace maniple
