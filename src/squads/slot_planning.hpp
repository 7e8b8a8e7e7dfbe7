// Plans a squad's move: lays out the slots, assigns them, and starts a march or a shared path.
#pragma once

#include <vector>

#include "squads/squad.hpp"
#include "terrain/nav_query.hpp"

namespace maniple {

/// There must be ground within this many metres, plus a radius, of the anchor that slots are laid out from.
inline constexpr float kAnchorReach = 1.5F;

/// Slots for `count` bodies, fitted to the ground around an anchor.
Answer lay_out_slots(const Surface& surface, const BodyParams& params, const Layout& layout, Vec3 anchor,
                     std::size_t count, NavQuery& nav, std::vector<Vec3>& slots);

/// Sends every soldier to a slot around the squad's anchor, under the move if there is one. Unless the answer
/// is yes, nothing has changed. A squad that is too large to plan in one tick is queued again.
Answer assign_slots(const UnitContext& ctx, Squad& squad, const Move* move, PlanRequest request,
                    NavQuery& nav, Route& scratch);

}  // namespace maniple
