// Dead ends. A body that has been pushed into one walks out again, and its pusher backs away until the two
// can pass. This is the swap of push-and-swap (Luna and Bekris, 2011).
#pragma once

#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// Makes the body in `row` walk at `other`, and on through single file, until it is past. Unless `is_urgent`,
/// the body has only the priority of a returning agent.
void push_past(const AgentContext& ctx, Row row, Row other, bool is_urgent);

/// Makes the body in `row` walk out past its pusher. False if it has a move of its own to get on with.
bool leave_dead_end(const AgentContext& ctx, Row row, Row pusher);

/// If the last body in the chain that `row` pushes is only wedged in a bend, makes it walk on while the
/// others give it room. Returns whether it did.
bool free_wedged_agent(const AgentContext& ctx, Row row);

/// Makes an idle body walk out when a soldier returning to its slot pushes it against a squadmate. The two
/// soldiers would otherwise push it to and fro for ever.
void slip_out_of_squad(const AgentContext& ctx, Row row);

/// Steers a body that is backing out round the bends of the passage, until it is past the other body.
void back_out(const AgentContext& ctx, Row row, NavQuery& nav);

/// Whether the two bodies' passage is shut at both ends, and nowhere wide enough for them to pass.
bool can_never_pass(const Bodies& bodies, Row row, Row other, NavQuery& nav);

/// Whether the surface at a point, measured along `across`, is at least as wide as `across` is long.
bool is_wider_than(const Surface& surface, Vec3 at, Vec2 across, NavQuery& nav);

/// The most open direction ahead, within `reach` metres. At a fork, prefers the one away from `to_other`.
Vec2 most_open_direction(const Surface& surface, Vec3 here, Vec2 heading, Vec2 to_other, float reach,
                         NavQuery& nav);

}  // namespace maniple
