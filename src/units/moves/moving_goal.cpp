#include "units/moves/moving_goal.hpp"

#include <bit>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"

namespace maniple {
namespace {

bool is_straight_walk(const Surface& surface, Vec3 from, Vec3 to, NavQuery& nav) {
  const Trace walk = nav.trace(surface, from, to);
  return walk.clear == Answer::yes && walk.cheapest;
}

/// Where the last leg of a path starts.
struct LastLeg {
  std::size_t corners = 0;  ///< How many corners of the local path come before the leg.
  Vec3 from;
  float to_go = 0;  ///< m from `from` to the old goal
};

/// The last leg, if only the first `corners` corners of the local path are kept.
LastLeg leg_after(const Agent& agent, const Route* local_path, std::size_t corners, Vec3 here) {
  if (local_path == nullptr || corners <= agent.path.local_corner)
    return {corners, here, distance_to_go(agent, here)};
  return {corners, local_path->corners[corners - 1].at, local_path->corners[corners - 1].to_go};
}

/// Drops trailing corners that the path no longer bends round. Empty if the goal is not in straight view.
std::optional<LastLeg> find_last_leg(const Bodies& bodies, const Agents& agents, Row row, Vec3 goal,
                                     NavQuery& nav) {
  const Agent& agent = agents[row];
  const Surface& surface = bodies.surface(row);
  const Vec3 here = bodies.floor_point(row);
  const Route* local_path = local_path_of(agents, agent);
  if (is_pinned(bodies.rows[row]) || (local_path != nullptr && local_path->crossing.link))
    return std::nullopt;
  const LastLeg whole =
      leg_after(agent, local_path, local_path != nullptr ? local_path->corners.size() : 0, here);
  LastLeg leg = whole;
  while (local_path != nullptr && local_path->is_exact() && leg.corners > agent.path.local_corner) {
    const LastLeg earlier = leg_after(agent, local_path, leg.corners - 1, here);
    const bool turns_right = cross(offset_xz(earlier.from, leg.from), offset_xz(leg.from, goal)) > 0;
    if (turns_right == local_path->corners[leg.corners - 1].turns_right ||
        !is_straight_walk(surface, earlier.from, goal, nav))
      break;
    leg = earlier;
  }
  if (leg.corners == whole.corners && !is_straight_walk(surface, leg.from, goal, nav)) return std::nullopt;
  return leg;
}

void move_end(Route& route, const LastLeg& leg, Vec3 goal) {
  const float gain = distance_xz(leg.from, goal) - leg.to_go;
  route.corners.resize(leg.corners);
  for (Corner& corner : route.corners) corner.to_go += gain;
  for (Chokepoint& chokepoint : route.chokepoints) chokepoint.to_go += gain;
  route.length += gain;
  route.end = goal;
}

void find_last_leg_chokepoints(const AgentContext& ctx, Row row, Vec3 from, NavQuery& nav, Route& scratch) {
  Agent& agent = detach_agent(ctx, row);
  scratch.corners.clear();
  scratch.end = agent.goal;
  nav.find_chokepoints(ctx.bodies.surface(row), ctx.bodies.rows[row].params.radius, from, scratch);
  const float size = distance_xz(from, agent.goal);
  if (local_path_of(ctx.agents, agent) == nullptr) {
    if (scratch.chokepoints.empty()) return;
    ctx.agents.routes.remove(agent.path.local_path);
    agent.path.local_path = ctx.agents.routes.add({.end = agent.goal, .length = size});
    agent.path.local_corner = 0;
  }
  // The agent still holds the chokepoints just behind it. Older ones would pile up, so they are dropped.
  constexpr float kKeptBehind = 4;  // radii
  const float furthest =
      distance_to_go(agent, ctx.bodies.floor_point(row)) + kKeptBehind * ctx.bodies.rows[row].params.radius;
  std::vector<Chokepoint>& chokepoints = ctx.agents.routes[agent.path.local_path].chokepoints;
  std::erase_if(chokepoints, [&](const Chokepoint& chokepoint) {
    return chokepoint.to_go <= size || chokepoint.to_go > furthest;
  });
  if (!scratch.chokepoints.empty())
    chokepoints.reserve(std::bit_ceil((chokepoints.size() + scratch.chokepoints.size()) | 7U));
  chokepoints.insert(chokepoints.end(), scratch.chokepoints.begin(), scratch.chokepoints.end());
}

}  // namespace

void move_goal(const AgentContext& ctx, Row row, Vec3 goal, bool finds_chokepoints, NavQuery& nav,
               Route& scratch) {
  Agent& agent = detach_agent(ctx, row);
  agent.trip = Trip::to_goal;
  if (agent.phase == Phase::planning || agent.phase == Phase::waiting_for_world ||
      agent.phase == Phase::detouring) {
    agent.goal = goal;  // Each of these phases ends with a new path.
    if (agent.phase != Phase::detouring) update_steer_target(ctx.bodies, ctx.agents, row, agent);
    return;
  }
  if (!is_under_way(agent) || agent.phase == Phase::backing_out) {
    release_paths(ctx.agents, agent);
    agent.phase = Phase::following_path;
    agent.progress = Progress::from(ctx.clock.tick);
  }
  const Vec3 here = ctx.bodies.floor_point(row);
  const float was = distance_to_go(agent, here);
  // The way on from a shared path is checked when the agent reaches its end.
  const bool checks_last_leg = shared_path_of(ctx.agents, agent) == nullptr && !agent.path.queued;
  const std::optional<LastLeg> leg =
      checks_last_leg ? find_last_leg(ctx.bodies, ctx.agents, row, goal, nav) : std::nullopt;
  agent.goal = goal;
  if (leg && local_path_of(ctx.agents, agent) != nullptr)
    move_end(ctx.agents.routes[agent.path.local_path], *leg, goal);
  update_steer_target(ctx.bodies, ctx.agents, row, agent);
  if (leg && finds_chokepoints && !agent.path.is_coarse) {
    find_last_leg_chokepoints(ctx, row, leg->from, nav, scratch);
    update_steer_target(ctx.bodies, ctx.agents, row, agent);
  }
  if (checks_last_leg && !leg) request_path(ctx.bodies, ctx.agents, row);
  agent.progress.shift(distance_to_go(agent, here) - was);
  agent.progress.record = kUnmeasured;
}

}  // namespace maniple
