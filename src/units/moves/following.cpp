#include "units/moves/following.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/agents/speed_limits.hpp"
#include "units/hosting/host_navigation.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/moving_goal.hpp"
#include "units/off_mesh/readiness.hpp"

namespace maniple {
namespace {

constexpr float kTeleportDistance = 2;    // m in a tick, beyond what the target's speed allows
constexpr float kReportSmoothing = 0.3F;  // s; a host's reports may be sparse or noisy
constexpr float kReactionTime = 0.15F;    // s of the target's walk added to the gap, to stop in
constexpr float kMinStandOff = 0.05F;     // m
constexpr float kWakeDistance = 0.1F;     // m that a target moves before a resting follower reacts
constexpr float kCloseMargin = 1;         // m

/// m that the follower has yet to close.
float distance_to_close(const Bodies& bodies, const Agents& agents, Row row) {
  const Agent& agent = agents[row];
  return distance_to_go(agent, bodies.floor_point(row)) - agent.stand_off;
}

}  // namespace

void track_target(const AgentContext& ctx, const Move& move) {
  const Row row = ctx.registry.row(move.target);
  const Body& body = ctx.bodies.rows[row];
  Tracking& tracking = tracking_of(ctx.registry, move);
  const float dt = 1 / static_cast<float>(ctx.clock.rate);
  const Vec3 at = path_start(ctx.bodies, ctx.agents, row);
  const Vec2 step = offset_xz(std::exchange(tracking.at, at), at);
  if (body.mover == Mover::simulated) {
    tracking.velocity = is_pinned(body) ? Vec2{} : flat(ctx.bodies.velocities[row]);
  } else if (length(step) < kTeleportDistance + 2 * body.params.speed * dt) {
    tracking.velocity += (step * (1 / dt) - tracking.velocity) * (dt / (kReportSmoothing + dt));
    if (length(tracking.velocity) < kTiny) tracking.velocity = {};
  }
}

float matching_speed(Vec2 velocity, Vec2 heading) {
  const float speed = std::clamp(length(velocity) + 2 * dot(velocity, heading), 0.0F, length(velocity));
  return speed < kTargetAtRest ? 0 : speed;
}

float speed_share(float lag, float given) { return std::sqrt(std::clamp(1 + lag / given, 0.0F, 1.0F)); }

float stand_off_for(const Registry& registry, const Move& move) {
  const Fallback& fallback = fallback_of(registry, move);
  const float short_by = move.reach == GoalReach::whole ? 0 : distance_3d(fallback.place, fallback.asked);
  return std::max(move.snap - short_by, kMinStandOff);
}

void send_follower(const TrafficContext& ctx, Move& move, Vec3 goal) {
  const Row row = ctx.registry.row(move.who);
  move.set_destination(goal);
  move.planned = true;
  set_goal(ctx, row,
           {goal, {}, ctx.bodies.rows[row].params.tolerance, stand_off_for(ctx.registry, move), true});
  request_path(ctx.bodies, ctx.agents, row);
}

void retarget_follower(const TrafficContext& ctx, Move& move, Vec3 goal, bool finds_chokepoints,
                       NavQuery& nav, Route& scratch) {
  const Row row = ctx.registry.row(move.who);
  if (!move.planned || !ctx.agents[row].has_move) {
    send_follower(ctx, move, goal);
    return;
  }
  move.set_destination(goal);
  move_goal(ctx, row, goal, finds_chokepoints, nav, scratch);
  Agent& agent = detach_agent(ctx, row);
  agent.stand_off = stand_off_for(ctx.registry, move);
  agent.target_speed = 0;
  agent.speed = ctx.bodies.rows[row].params.speed;
}

bool is_close_behind(const Registry& registry, const Bodies& bodies, const Move& move) {
  const Row row = registry.row(move.who);
  const Body& body = bodies.rows[row];
  const float reach = move.snap + kCloseMargin + (kFollowTime + kReactionTime) * body.params.speed;
  return length_squared(offset_xz(bodies.positions[row], tracking_of(registry, move).at)) < square(reach) &&
         body.mover != Mover::host_navigates;
}

bool has_target_moved(const AgentView& ctx, Row row, const Move& move) {
  const Agent& agent = ctx.agents[row];
  const bool rests = is_at_rest(agent) || agent.phase == Phase::stopping || !agent.has_move;
  const bool is_steered = ctx.bodies.rows[row].mover != Mover::host_navigates;
  const float least = !rests && is_steered && move.reach == GoalReach::whole ? 0 : kWakeDistance;
  return distance_3d(tracking_of(ctx.registry, move).at, fallback_of(ctx.registry, move).asked) >
         std::max(least, rests ? 0 : kRenewalShare * distance_to_close(ctx.bodies, ctx.agents, row));
}

bool is_target_or_co_follower(const AgentView& ctx, Row row, Id obstacle) {
  const Move* move = move_of_body(ctx, row);
  const std::optional<Row> other = ctx.registry.find_row(obstacle);
  if (move == nullptr || move->purpose != Purpose::follow || !other) return false;
  const Move* others = move_of_body(ctx, *other);
  return obstacle == move->target || (others != nullptr && others->target == move->target);
}

void update_follower_speed(const AgentContext& ctx, const Move& move) {
  const Row row = ctx.registry.row(move.who);
  Agent& agent = detach_agent(ctx, row);
  agent.target_speed = 0;
  if (!is_under_way(agent)) return;
  const Body& body = ctx.bodies.rows[row];
  const Vec3 last_turn = agent.path.last_leg ? ctx.bodies.positions[row] : agent.path.steer_target;
  const float matched =
      matching_speed(tracking_of(ctx.registry, move).velocity, direction(offset_xz(last_turn, agent.goal)));
  agent.speed = body.params.speed;
  if (matched == 0) return;

  // A host gets a new goal and speed only now and then, and stops the body once it is near enough.
  const bool is_navigated = body.mover == Mover::host_navigates;
  const float delay = (is_navigated ? kMinRequestInterval : 0) + 1 / static_cast<float>(ctx.clock.rate);
  const float headway = matched * (kReactionTime + delay);
  const float lag = distance_to_close(ctx.bodies, ctx.agents, row) - headway;
  const float speed = lag < 0 ? matched * speed_share(lag, kGapSlack * move.gap + headway)
                              : matched + lag / std::max(kFollowTime, 3 * delay);
  agent.target_speed = std::min(speed, body.params.speed);
  if (is_navigated)
    agent.speed = std::clamp(agent.target_speed, std::min(matched / 2, agent.speed), agent.speed);
  if (lag < body.params.radius) agent.progress.advance(ctx.clock.tick);
}

}  // namespace maniple
