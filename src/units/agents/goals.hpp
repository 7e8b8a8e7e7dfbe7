// Starting, planning and ending one walker's errand. None of these may run in parallel.
#pragma once

#include "units/context.hpp"

namespace maniple {

struct Destination {
  Vec3 goal;  ///< On the body's surface.
  Vec2 facing;
  float tolerance = 0;  ///< m
  float stand_off = 0;  ///< m
  bool has_move = false;
  float speed = 0;  ///< m/s; with 0, the body's own.
};

/// Gives the walker a new goal, and no way to it yet.
void set_goal(const TrafficContext& ctx, Row row, const Destination& destination);

/// Changes the goal of one that is on its way, or stands, and keeps the record of its progress.
void change_goal(const AgentContext& ctx, Row row, Vec3 goal);

/// Drops its errand. It stays wherever it comes to rest.
void stop(const TrafficContext& ctx, Row row);

/// Gives up. Whoever owns the walker's move finds it `stuck`.
void give_up(Agent& agent, Outcome why);

/// Stops it until the terrain's answer is known. Its move's patience runs from the first such wait.
void wait_for_world(const UnitContext& ctx, Row row);

/// Queues it for a new branch, once. It goes on as it was meanwhile.
void request_path(const Bodies& bodies, Agents& agents, Row row);

/// Moves it to the end of a backlog, unless it is in that one already.
void join_backlog(const AgentContext& ctx, Row row, Backlog backlog);

/// Gives back its branch and lets go of the trunk.
void release_paths(Agents& agents, Agent& agent);

/// The agent of a body, to change. A soldier first leaves the ranks, to stand on its slot or walk there by
/// itself. For any other body this may run in parallel.
Agent& detach_agent(const AgentContext& ctx, Row row);

}  // namespace maniple
