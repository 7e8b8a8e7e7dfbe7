// Bodies that may not be moved, and have been found to stop a way. Routes go round them for as long as they
// stand there.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// Notes `cause`, and the bodies that stand in a chain with it, which the body in `row` cannot move either.
/// Their shields are part of the plug.
void add_static_blocker(const Bodies& bodies, const Agents& agents, Traffic& traffic, Row row, Row cause,
                        NeighbourQuery& neighbours, std::span<const Shield> shields = {});

bool is_static_blocker(const Traffic& traffic, Id who);

/// Once a tick. Forgets those that have gone or moved.
void prune_static_blockers(const Registry& registry, const Bodies& bodies, Traffic& traffic);

/// Whether the exact stretch of a route from where the body stands leads into a plug that it cannot move.
bool leads_into_static_blocker(const TrafficView& ctx, Row row, const Route& route);

/// Whether the body has come up to a plug that it cannot move, and its next two legs lead into that.
bool is_at_static_blocker(const TrafficView& ctx, Row row, const Agent& agent);

/// Replaces the route with one that goes round those plugs, if the terrain can find one.
bool plan_around_static_blockers(const TrafficView& ctx, Row row, const PathQuery& query, NavQuery& nav,
                                 Route& route);

}  // namespace maniple
