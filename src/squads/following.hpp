// A squad that follows a body. Its slots are assigned once, and are then dragged along behind the target.
#pragma once

#include "squads/squad.hpp"
#include "terrain/nav_query.hpp"

namespace maniple {

/// The point `back` metres behind `point` on a surface, or as far back as a straight walk gets.
Vec3 place_behind(const Surface& surface, Vec3 point, Vec2 facing, float back);

/// Puts the anchor short of `target`, on the squad's side, and requests slots there.
void form_behind(const AgentContext& ctx, Squad& squad, Move& move, Vec3 target);

/// Moves the slots after `target`, which is on the widest soldier's surface, and sets each soldier's speed
/// for the next `period` seconds. The ranks lie along the path from the last rank to the target, so they bend
/// around corners. Where that fails, the squad forms behind the target again.
void update_following_slots(const TrafficContext& ctx, Squad& squad, Move& move, Vec3 target, float period,
                            NavQuery& nav, Route& path, Route& scratch);

}  // namespace maniple
