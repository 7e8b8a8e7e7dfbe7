// Static blockers: immovable bodies that were found to block a path. Routes avoid them while they stay put.
#pragma once

#include <array>

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "terrain/scenery.hpp"
#include "units/context.hpp"

namespace maniple {

/// Records `cause` as a static blocker, with the chain of bodies next to it that the body in `row` cannot
/// move either. Their shields are part of the barrier.
void add_static_blocker(const TrafficContext& ctx, Row row, Row cause, NeighbourQuery& neighbours,
                        std::span<const Shield> shields = {});

bool is_static_blocker(const Traffic& traffic, Id who);

/// Once a tick: removes the blockers that have gone or moved.
void prune_static_blockers(const Registry& registry, const Bodies& bodies, Traffic& traffic);

/// Whether the exact stretch of a route from the body's position runs into a blocker that it cannot move.
bool leads_into_static_blocker(const TrafficView& ctx, Row row, const Route& route);

/// Whether the body is near a blocker that it cannot move, and its next two legs run into that blocker.
bool is_at_static_blocker(const TrafficView& ctx, Row row, const Agent& agent);

/// What is carved out of a navmesh for a body at that place.
std::array<Prism, 2> prisms_of(const BodyParams& body, Vec3 at);

/// Replaces the route with one that goes round those blockers, if the terrain can find one.
bool plan_around_static_blockers(const TrafficView& ctx, Row row, const PathQuery& query, NavQuery& nav,
                                 Route& route);

}  // namespace maniple
