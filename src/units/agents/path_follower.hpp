// Following a course from corner to corner. These write only to the one walker, so they may run in parallel.
#pragma once

#include "units/context.hpp"

namespace maniple {

/// m from the walker to its goal, along its course.
inline float distance_to_go(const Agent& agent, Vec3 from) {
  return distance(from, agent.path.steer_target) + agent.path.distance_beyond;
}

/// m before the end of its branch's exact stretch at which a walker stops, if it has not been given more.
inline constexpr float kEndOfStretch = 1.5F;
/// m from the walker to there; `kEndless` if all of its branch is exact.
float exact_distance_to_go(const Agents& agents, const Agent& agent, Vec3 from);

/// Where a branch is planned to: the next corner of the trunk, or else the goal.
Vec3 local_path_goal(const Agents& agents, const Agent& agent);
/// That, or the start of the link that the branch takes on its way there.
Vec3 local_path_end(const Agents& agents, const Agent& agent);
/// m from there to the goal.
float distance_beyond_local_path(const Agents& agents, const Agent& agent);
/// The point that it will make for after its aim.
Vec3 next_steer_target(const Agents& agents, const Agent& agent);
/// The points that it will make for, from its aim on, until `points` is full or the course comes to a link or
/// to its goal. Returns those that it has filled in.
std::span<Vec3> waypoints_of(const Agents& agents, const Agent& agent, std::span<Vec3> points);
/// The trunk, unless the walker has left it.
const Route* shared_path_of(const Agents& agents, const Agent& agent);
const Route* local_path_of(const Agents& agents, const Agent& agent);

/// Works out the aim and what lies beyond it, after a change of goal, route or leg.
void update_steer_target(const Bodies& bodies, const Agents& agents, Row row, Agent& agent);

/// Goes on to the next corner once that is in view. False if the course needs a new branch.
bool advance_corner(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row, Agent& agent);

/// If the aim is hidden, rejoins the leg ahead of the body. False if the course needs a new branch.
bool keep_target_visible(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row,
                         Agent& agent);

}  // namespace maniple
