// The path that the soldiers of a loose squad share.
#pragma once

#include <span>

#include "squads/squad.hpp"
#include "terrain/nav_query.hpp"

namespace maniple {

/// Plans the shared path. Leaves `route` without corners if there is nothing worth sharing.
Answer plan_shared_path(const Surface& surface, const BodyParams& params, std::span<const Vec3> positions,
                        std::span<const Vec3> slots, NavQuery& nav, Route& route);

/// Each soldier keeps to the side of the shared path that it starts on, and joins at its nearest corner.
void join_shared_path(const AgentContext& ctx, const Squad& squad, std::span<const Vec3> positions);

/// A soldier that meets a squadmate head-on may be walking back to a corner behind it, so it leaves the
/// shared path and plans its own.
void leave_shared_path_if_opposed(const AgentContext& ctx, Row row);

}  // namespace maniple
