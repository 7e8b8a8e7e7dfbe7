// The route that the soldiers of a loose squad share.
#pragma once

#include <span>

#include "squads/squad.hpp"
#include "terrain/nav_query.hpp"

namespace maniple {

/// Leaves `route` without corners if there is nothing worth sharing.
Answer plan_shared_path(const Surface& surface, const BodyParams& profile, std::span<const Vec3> places,
                        std::span<const Vec3> slots, NavQuery& nav, Route& route);

/// Each soldier keeps to the side of the trunk that it starts on, and joins it at the corner nearest to it.
void join_shared_path(const AgentContext& ctx, const Squad& squad, std::span<const Vec3> places);

/// A soldier who meets a comrade head-on may be walking back to a corner that lies behind it. It finds its
/// own way.
void leave_shared_path_if_opposed(const AgentContext& ctx, Row row);

}  // namespace maniple
