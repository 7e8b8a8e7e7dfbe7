// The one brain of a squad: it lays out the slots, gives them out, and plans the route that all share.
#pragma once

#include <vector>

#include "squads/squad.hpp"
#include "terrain/nav_query.hpp"

namespace maniple {

/// m, and a radius, within which of an anchor there must be ground to lay the slots out from.
inline constexpr float kAnchorReach = 1.5F;

/// Slots for `count` bodies of a profile, fitted to the ground round an anchor.
Answer lay_out_slots(const Surface& surface, const BodyParams& profile, const Layout& layout, Vec3 anchor,
                     std::size_t count, NavQuery& nav, std::vector<Vec3>& slots);

/// Sends every soldier to a slot round the squad's anchor, under the move if there is one. Unless the answer
/// is yes, nothing has changed. If the squad is too large for that to be worked out in one tick, it is queued
/// again.
Answer assign_slots(const UnitContext& ctx, Squad& squad, const Move* move, PlanRequest need, NavQuery& nav,
                    Route& scratch);

}  // namespace maniple
