// A body that has been pushed into a dead end walks out again, and the one that pushed it backs away until
// the two can pass. This is the swap of push-and-swap (Luna and Bekris, 2011).
#pragma once

#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// Has the body in `row` walk at `other`, and on through single file, until it is past that. Unless it
/// `is_urgent`, it has only the rank of one that walks back to its place.
void push_past(const AgentContext& ctx, Row row, Row other, bool is_urgent);

/// Has the body in `row` walk out past its pusher. False if it has a move of its own to get on with.
bool leave_dead_end(const AgentContext& ctx, Row row, Row pusher);

/// If the last of those whom the body in `row` pushes is only wedged in a bend, has it go on, and the others
/// give it room for that.
bool free_wedged_agent(const AgentContext& ctx, Row row);

/// For an idle body that a soldier, on its way back to its slot, pushes at a comrade. The two would drive it
/// to and fro for ever, so it walks out.
void slip_out_of_squad(const AgentContext& ctx, Row row);

/// For a body that is walking out: follows the passage round its bends, until it is past the other.
void back_out(const AgentContext& ctx, Row row, NavQuery& nav);

/// Whether the passage in which the two stand is shut at both ends, and nowhere wide enough for them to pass.
bool can_never_pass(const Bodies& bodies, Row row, Row other, NavQuery& nav);

/// Whether the surface through a point is as wide as `across` is long, in that direction.
bool is_wider_than(const Surface& surface, Vec3 at, Vec2 across, NavQuery& nav);

/// The most open way on within `reach` metres. At a fork it is the one that leads away from `to_other`.
Vec2 most_open_direction(const Surface& surface, Vec3 here, Vec2 heading, Vec2 to_other, float reach,
                         NavQuery& nav);

}  // namespace maniple
