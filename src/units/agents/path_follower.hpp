// Following a path from corner to corner. Each function writes to one agent only, so may run in parallel.
#pragma once

#include "units/context.hpp"

namespace maniple {

/// m from the agent to its goal, along its path.
inline float distance_to_go(const Agent& agent, Vec3 from) {
  return distance_xz(from, agent.path.steer_target) + agent.path.distance_beyond;
}

/// m before the end of its path's exact stretch at which an agent stops, unless the path has been extended.
inline constexpr float kEndOfStretch = 1.5F;
/// m from the agent to the end of the exact stretch; `kEndless` if the whole local path is exact.
float exact_distance_to_go(const Agents& agents, const Agent& agent, Vec3 from);

/// Where the local path is planned to: the next corner of the shared path, or else the goal.
Vec3 local_path_goal(const Agents& agents, const Agent& agent);
/// `local_path_goal`, or the entrance of the link that the local path takes on the way there.
Vec3 local_path_end(const Agents& agents, const Agent& agent);
/// m from `local_path_end` to the goal.
float distance_beyond_local_path(const Agents& agents, const Agent& agent);
/// The point that the agent will head for after its steer target.
Vec3 next_steer_target(const Agents& agents, const Agent& agent);
/// Fills `points` with the waypoints from the steer target on, until it is full or the path reaches a link or
/// the goal. Returns the part that was filled.
std::span<Vec3> waypoints_of(const Agents& agents, const Agent& agent, std::span<Vec3> points);
/// Null if the agent has no shared path or has left it.
const Route* shared_path_of(const Agents& agents, const Agent& agent);
const Route* local_path_of(const Agents& agents, const Agent& agent);

/// Recomputes the steer target and what lies beyond it, after a change of goal, path or leg.
void update_steer_target(const Bodies& bodies, const Agents& agents, Row row, Agent& agent);

/// Advances to the next corner once that is in view. False if the agent needs a new local path.
bool advance_corner(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row, Agent& agent);

/// If the steer target is hidden, rejoins the leg ahead of the body. False if it needs a new local path.
bool keep_target_visible(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row,
                         Agent& agent);

}  // namespace maniple
