// Bodies that the host moves. Between steps such a body is where the host reported it. Within a step it is on
// the nearest point of its surface, where it is steered and avoided like any other body.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "terrain/terrain_adapter.hpp"
#include "units/context.hpp"

namespace maniple {

/// Changes who moves a body, wherever the body is.
void change_mover(const UnitContext& ctx, const SceneryView& scenery, Row row, Mover mover);

void record_host_pose(const AgentContext& ctx, Row row, Vec3 feet, Vec2 facing);

/// The same for a simulated body that the game carries along a link.
void record_carried_pose(Bodies& bodies, Row row, Vec3 feet, Vec2 facing);

/// Discards the host's earlier reports, after a teleport.
void reset_host_poses(const AgentContext& ctx, Row row);

/// Before the bodies move: checks the ground at each reported position, and snaps the body to its surface.
void snap_hosted_to_surface(const UnitContext& ctx, const SceneryView& scenery, NeighbourQuery& neighbours);

/// After the bodies move: turns each one's displacement into a velocity for the host, and restores its pose.
void return_hosted_to_host(const UnitContext& ctx);

}  // namespace maniple
