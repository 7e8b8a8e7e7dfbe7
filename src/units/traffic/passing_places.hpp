// Getting out of the way in single file, where a sidestep is not enough.
#pragma once

#include <optional>

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// For a body that is being pushed along: makes for the next side opening that the pusher does not take.
void find_passing_place(const AgentContext& ctx, Row row, NavQuery& nav);

/// For a body that walks back to its place through single file. Places there can be taken only in their
/// order. So it lets those whose places lie further in go first, and walks one that has gone in too soon out
/// again.
void return_in_order(const AgentContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav);

}  // namespace maniple
