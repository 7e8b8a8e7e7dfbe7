#include "units/agents/goals.hpp"

#include <utility>

#include "units/agents/path_follower.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {

void wait_for_world(const UnitContext& ctx, Row row) {
  Agent& agent = detach_agent(ctx, row);
  if (agent.phase != Phase::waiting_for_world) agent.progress.wait_on(ctx.clock.tick);
  agent.phase = Phase::waiting_for_world;
  agent.right_of_way.leave_passage();
  if (const Move* move = move_of_body(ctx, row)) {
    start_patience_timer(ctx.clock, ctx.ledger, *move);
  } else if (ctx.clock.seconds_since(agent.progress.progress_tick) >=
             conduct_of(ctx.agents, ctx.ai, row).patience) {
    give_up(agent, Outcome::timed_out);
  }
}

void release_paths(Agents& agents, Agent& agent) {
  agents.routes.remove(agent.path.local_path);
  agent.path = {.steer_target = agent.goal, .queued = agent.path.queued};
  agent.right_of_way.leave_passage();
}

void set_goal(const TrafficContext& ctx, Row row, const Destination& destination) {
  Agent& agent = ctx.agents.table.edit(row);
  agent.phase = Phase::planning;
  agent.trip = Trip::to_goal;
  agent.has_move = destination.has_move;
  agent.goal = destination.goal;
  agent.final_facing = destination.facing;
  agent.tolerance = destination.tolerance;
  agent.stand_off = destination.stand_off;
  agent.target_speed = 0;
  agent.speed = ctx.bodies.rows[row].params.speed;
  if (destination.speed > 0) agent.speed = std::min(agent.speed, destination.speed);
  const Move* move = destination.has_move ? move_of_body(ctx, row) : nullptr;
  agent.right_of_way = {.priority_number =
                            move != nullptr ? move->priority_number : ctx.traffic.last_priority_number};
  agent.occupied_goal = {};
  if (HostedBody* hosted = ctx.agents.hosted.find(agent.hosted)) hosted->restarts = 0;
  agent.has_taken_far_slot = agent.strafes = false;
  agent.progress = Progress::from(ctx.clock.tick);
  release_paths(ctx.agents, agent);
}

void change_goal(const AgentContext& ctx, Row row, Vec3 goal) {
  Agent& agent = detach_agent(ctx, row);
  agent.goal = goal;
  agent.trip = Trip::to_goal;
  agent.occupied_goal = {};
  if ((!is_under_way(agent) && agent.phase != Phase::waiting_for_world) ||
      agent.phase == Phase::backing_out) {
    release_paths(ctx.agents, agent);
    agent.phase = Phase::following_path;
    agent.progress = Progress::from(ctx.clock.tick);
  }
  if (agent.phase != Phase::detouring) update_steer_target(ctx.bodies, ctx.agents, row, agent);
  agent.progress.reset_distance();
  request_path(ctx.bodies, ctx.agents, row);
}

void stop(const TrafficContext& ctx, Row row) {
  set_goal(ctx, row,
           {.goal = ctx.bodies.floor_point(row), .tolerance = ctx.bodies.rows[row].params.tolerance});
  detach_agent(ctx, row).phase = Phase::stopping;
}

void give_up(Agent& agent, Outcome why) {
  agent.phase = Phase::stuck;
  agent.progress.failure = why;
  agent.right_of_way.leave_passage();
}

void request_path(const Bodies& bodies, Agents& agents, Row row) {
  if (!std::exchange(agents.table.edit(row).path.queued, true))
    agents.path_queue.waiting.push_back(bodies.ids[row]);
}

void join_backlog(const AgentContext& ctx, Row row, Backlog backlog) {
  if (std::exchange(detach_agent(ctx, row).path.backlog, backlog) != backlog)
    ctx.agents.path_queue.backlog(backlog).waiting.push_back(ctx.bodies.ids[row]);
}

Agent& detach_agent(const AgentContext& ctx, Row row) {
  Agent& agent = ctx.agents.table.edit(row);
  if (!is_in_ranks(agent)) return agent;
  agent.goal = agent.path.steer_target = ctx.agents.slots[row].goal;
  agent.tolerance = ctx.bodies.rows[row].params.tolerance;
  agent.speed = ctx.bodies.rows[row].params.speed;
  agent.leash_origin = ctx.bodies.floor_point(row);
  agent.progress = Progress::from(ctx.clock.tick, 0);
  if (agent.phase == Phase::on_slot) {
    agent.phase = Phase::standing;
    return agent;
  }
  agent.phase = Phase::planning;
  agent.progress.reset_distance();
  request_path(ctx.bodies, ctx.agents, row);
  return agent;
}

}  // namespace maniple
