#include "units/traffic/dead_ends.hpp"

#include <algorithm>
#include <array>

#include "base/angle.hpp"
#include "units/agents/goals.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kProbeLength = 4;      // radii
constexpr float kWalkOnTime = 0.6F;    // s after the other body has been passed
constexpr float kBackOutTimeout = 2;   // s
constexpr float kTurnPenalty = 0.12F;  // of the probe length, for each radian
constexpr float kApproachPenalty = 0.05F;
constexpr int kMaxPassageSteps = 400;  // steps of half a radius
constexpr std::array kProbeAngles = {0.0F, 0.35F, -0.35F, 0.8F, -0.8F, 1.2F, -1.2F, 1.57F, -1.57F};

void finish_backing_out(const AgentContext& ctx, Row row) {
  Agent& agent = detach_agent(ctx, row);
  if (agent.trip == Trip::to_goal) {
    agent.phase = Phase::following_path;
    agent.progress.best = kUnmeasured;
    request_path(ctx.bodies, ctx.agents, row);
    return;
  }
  // The body goes back only after the other has had time to go in.
  agent.phase = Phase::standing;
  agent.manoeuvre.until = ctx.clock.tick + ctx.clock.ticks(traffic::kStayAsideTime);
  agent.progress.best = 0;
}

}  // namespace

Vec2 most_open_direction(const Surface& surface, Vec3 here, Vec2 heading, Vec2 to_other, float reach,
                         NavQuery& nav) {
  Vec2 best = heading;
  float best_score = -1;
  for (const float turn : kProbeAngles) {
    const Vec2 way = turned(heading, rotation(turn));
    const float score = nav.trace(surface, here, here + way * reach).fraction -
                        kTurnPenalty * std::abs(turn) - kApproachPenalty * dot(way, to_other);
    if (score <= best_score) continue;
    best_score = score;
    best = way;
  }
  return best;
}

bool is_wider_than(const Surface& surface, Vec3 at, Vec2 across, NavQuery& nav) {
  return nav.trace(surface, at, at + across).fraction + nav.trace(surface, at, at + -across).fraction >= 1;
}

bool can_never_pass(const Bodies& bodies, Row row, Row other, NavQuery& nav) {
  const Surface& surface = bodies.surface(row);
  const float radius = bodies.rows[row].params.radius;
  const float room = 2 * bodies.rows[other].params.radius;
  const float stride = radius / 2;
  const auto has_way_on = [&](Vec3 at, Vec2 heading) {
    return std::ranges::any_of(kProbeAngles, [&](float turn) {
      return nav.trace(surface, at, at + turned(heading, rotation(turn)) * (room * 0.75F)).fraction == 1;
    });
  };
  const auto is_shut_towards = [&](Vec2 heading) {
    Vec3 at = bodies.floor_point(row);
    for (int step = 0; step < kMaxPassageSteps; ++step) {
      heading = most_open_direction(surface, at, heading, {}, kProbeLength * radius, nav);
      const Trace walk = nav.trace(surface, at, at + heading * stride);
      at = with_y(flat(at) + heading * (0.9F * walk.fraction * stride), walk.height);
      if (walk.clear == Answer::unknown || is_wider_than(surface, at, right_of(heading) * room, nav))
        return false;
      if (walk.fraction < 1) return !has_way_on(at, heading);
    }
    return false;
  };
  const Vec2 way = direction(offset_xz(bodies.positions[row], bodies.positions[other]), {1, 0});
  return is_shut_towards(-way) && is_shut_towards(way);
}

void push_past(const AgentContext& ctx, Row row, Row other, bool is_urgent) {
  Agent& agent = detach_agent(ctx, row);
  release_paths(ctx.agents, agent);
  if (!is_under_way(agent)) agent.trip = Trip::returning;
  agent.phase = Phase::backing_out;
  agent.passing_place = {};
  agent.progress.obstacle = ctx.bodies.ids[other];
  agent.progress.remedy_tick = ctx.clock.tick;
  if (is_urgent) agent.right_of_way.return_level = level::kReturning;
  const Vec2 way = direction(offset_xz(ctx.bodies.positions[row], ctx.bodies.positions[other]), {1, 0});
  agent.manoeuvre = {.velocity = way * std::min(traffic::kAsideSpeed, ctx.bodies.rows[row].params.speed),
                     .is_urgent = is_urgent,
                     .until = kNever};
}

bool leave_dead_end(const AgentContext& ctx, Row row, Row pusher) {
  const Agent& seen = ctx.agents[row];
  const bool is_free = is_returning(seen) || is_at_rest(seen) || seen.phase == Phase::waiting_turn ||
                       seen.phase == Phase::stopping || seen.phase == Phase::stuck;
  if (!is_free || seen.phase == Phase::backing_out || is_pinned(ctx.bodies.rows[row])) return false;
  const Agent& theirs = ctx.agents[pusher];
  detach_agent(ctx, row).right_of_way.return_level = theirs.right_of_way.return_level;
  push_past(ctx, row, pusher, !is_returning(theirs));
  return true;
}

bool free_wedged_agent(const AgentContext& ctx, Row row) {
  Row last = row;
  for (int hops = 0; hops < traffic::kMaxChainLength; ++hops) {
    const std::optional<Row> next = ctx.registry.find_row(ctx.bodies.rows[last].blocker);
    if (!next || ctx.bodies.rows[*next].push.by != ctx.bodies.ids[last]) break;
    last = *next;
  }
  if (last == row || ctx.clock.tick >= ctx.agents[last].passing_place.until) return false;
  Agent& agent = detach_agent(ctx, last);
  agent.passing_place.is_urgent = true;
  agent.passing_place.until = ctx.clock.tick + ctx.clock.ticks(kWalkOnTime);
  // The pusher has stood aside, and needs time to follow.
  if (is_at_rest(agent))
    agent.manoeuvre.until = agent.passing_place.until + ctx.clock.ticks(2 * traffic::kStayAsideTime);
  return true;
}

void slip_out_of_squad(const AgentContext& ctx, Row row) {
  const std::optional<Row> pusher = ctx.registry.find_row(ctx.bodies.rows[row].push.by);
  const std::optional<Row> ahead = ctx.registry.find_row(ctx.bodies.rows[row].blocker);
  if (!pusher || !ahead || *ahead == *pusher || ctx.agents[row].has_move) return;
  const Agent& theirs = ctx.agents[*pusher];
  if (theirs.has_move && theirs.trip == Trip::returning && theirs.squad &&
      ctx.agents[*ahead].squad == theirs.squad)
    leave_dead_end(ctx, row, *pusher);
}

void back_out(const AgentContext& ctx, Row row, NavQuery& nav) {
  Agent& agent = detach_agent(ctx, row);
  Manoeuvre& manoeuvre = agent.manoeuvre;
  Progress& progress = agent.progress;
  const Vec3 here = ctx.bodies.floor_point(row);
  const float radius = ctx.bodies.rows[row].params.radius;
  if (progress.has_moved(flat(here), radius / 2, radius)) progress.advance(ctx.clock.tick);
  const std::optional<Row> other = ctx.registry.find_row(progress.obstacle);
  const float stalled = ctx.clock.seconds_since(std::max(progress.own_progress_tick, progress.remedy_tick));
  const bool has_priority = manoeuvre.is_urgent || agent.right_of_way.return_level > 0;
  if (!other || !has_priority || ctx.clock.tick >= manoeuvre.until || stalled > kBackOutTimeout) {
    finish_backing_out(ctx, row);
    return;
  }
  if (stalled > traffic::kStalled) free_wedged_agent(ctx, row);
  const Vec2 heading = direction(manoeuvre.velocity, {1, 0});
  const Vec2 offset = offset_xz(here, ctx.bodies.positions[*other]);
  const float reach = kProbeLength * radius;
  const bool is_past =
      dot(heading, offset) < 0 || length(offset) > 2 * reach + ctx.bodies.rows[*other].params.radius;
  if (is_past && manoeuvre.until == kNever) manoeuvre.until = ctx.clock.tick + ctx.clock.ticks(kWalkOnTime);
  manoeuvre.velocity =
      most_open_direction(ctx.bodies.surface(row), here, heading, direction(offset), reach, nav) *
      length(manoeuvre.velocity);
}

}  // namespace maniple
