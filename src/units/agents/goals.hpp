// Setting, changing and dropping an agent's goal. None of these functions may run in parallel.
#pragma once

#include "units/context.hpp"

namespace maniple {

struct Destination {
  Vec3 goal;  ///< On the body's surface.
  Vec2 facing;
  float tolerance = 0;  ///< m
  float stand_off = 0;  ///< m
  bool has_move = false;
  float speed = 0;  ///< m/s; 0 means the body's own speed.
};

/// Gives the agent a new goal, with no path to it yet.
void set_goal(const TrafficContext& ctx, Row row, const Destination& destination);

/// Changes the goal of a walking or standing agent, and keeps its record of progress.
void change_goal(const AgentContext& ctx, Row row, Vec3 goal);

/// Drops the agent's goal. The agent stays wherever it comes to rest.
void stop(const TrafficContext& ctx, Row row);

/// Makes the agent `stuck`, for the owner of its move to find.
void give_up(Agent& agent, Outcome why);

/// Stops the agent until the terrain's answer is known. The move's patience runs from the first such wait.
void wait_for_world(const UnitContext& ctx, Row row);

/// Queues the agent for a new local path, unless it is queued already. Meanwhile it carries on.
void request_path(const Bodies& bodies, Agents& agents, Row row);

/// Moves the agent to the end of a backlog, unless it is in that backlog already.
void join_backlog(const AgentContext& ctx, Row row, Backlog backlog);

/// Frees the agent's local path and leaves the shared path.
void release_paths(Agents& agents, Agent& agent);

/// Returns a body's agent for writing. A soldier first leaves the ranks, to stand on its slot or walk there
/// by itself. For any other body this may run in parallel.
Agent& detach_agent(const AgentContext& ctx, Row row);

}  // namespace maniple
