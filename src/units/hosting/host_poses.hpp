// Bodies that the host moves. Between steps such a body is where the host said. Within one it is on the
// nearest place of its surface, where it can be steered and others can avoid it like any other.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "terrain/scenery.hpp"
#include "units/context.hpp"

namespace maniple {

/// Hands a body to another mover, wherever it is.
void change_mover(const UnitContext& ctx, const Scenery& scenery, Row row, Mover mover);

void record_host_pose(const AgentContext& ctx, Row row, Vec3 feet, Vec2 facing);

/// For a body that has been put somewhere by fiat: no earlier report counts.
void reset_host_poses(const AgentContext& ctx, Row row);

/// Before the bodies move: takes stock of each where it was reported, and seats it on its surface.
void snap_hosted_to_surface(const UnitContext& ctx, const Scenery& scenery, NeighbourQuery& neighbours);

/// After they have moved: turns each one's steps into a velocity for the host, and puts it back.
void return_hosted_to_host(const AgentContext& ctx);

}  // namespace maniple
