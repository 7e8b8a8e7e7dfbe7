// Passing places: getting out of the way in single file, where a sidestep is not enough.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// Whether the body is being pushed along with no room to step aside. If not, `find_passing_place` does
/// nothing.
bool needs_passing_place(const AgentView& ctx, Row row, NavQuery& nav);

/// Sends a body that is being pushed along to the next side opening that its pusher does not take.
void find_passing_place(const AgentContext& ctx, Row row, NavQuery& nav);

/// For a body that returns to its goal through single file, where places can only be filled from the inside
/// out. The body lets those with places further in go first, and pushes past any that went in too soon.
void return_in_order(const AgentContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav);

}  // namespace maniple
