#include "units/hosting/host_poses.hpp"

#include <utility>

#include "base/angle.hpp"
#include "units/agents/goals.hpp"
#include "units/hosting/host_navigation.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/off_mesh/readiness.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kSurfaceSlack = 0.75F;  // radii that a host's own collision may let a body off the surface
constexpr float kJumpDistance = 0.5F;   // m beyond what twice the body's speed explains
constexpr float kAtTheExit = 0.15F;     // m
constexpr float kOffSurface = 0.02F;    // m, beyond which the host is asked to bring it back
constexpr float kReturnTime = 0.2F;     // s that bringing it back should take

GroundCheck check_hosted_ground(const AgentView& ctx, const SceneryView& scenery, Row row,
                                const HostedBody& hosted) {
  const Body& body = ctx.bodies.rows[row];
  const bool is_near =
      body.readiness == Readiness::ready && distance_xz(hosted.feet, hosted.surface_point) < kJumpDistance;
  return check_ground(ctx.bodies, ctx.agents, scenery, row, hosted.feet, kSurfaceSlack * body.params.radius,
                      is_near);
}

float seconds_between_reports(const Clock& clock, const HostedBody& hosted) {
  return static_cast<float>(std::max<Tick>(hosted.reported_tick - hosted.previous_tick, 1)) /
         static_cast<float>(clock.rate);
}

bool has_jumped(const AgentView& ctx, Row row, const HostedBody& hosted) {
  const Body& body = ctx.bodies.rows[row];
  const float speed =
      body.readiness == Readiness::on_link
          ? std::max(ctx.agents.off_mesh[ctx.agents[row].off_mesh].traversal.speed, body.params.speed)
          : body.params.speed;
  const float furthest = kJumpDistance + 2 * speed * seconds_between_reports(ctx.clock, hosted);
  return distance_xz(hosted.feet, hosted.previous_feet) > furthest ||
         std::abs(hosted.feet.y - hosted.previous_feet.y) > furthest + body.params.height / 2;
}

/// After the host has teleported a body, its trip goes on from the new place. An idle body stays there.
void handle_jump(const TrafficContext& ctx, Row row) {
  Agent& agent = detach_agent(ctx, row);
  if (agent.phase == Phase::moving_straight || agent.phase == Phase::stuck) return;
  if (agent.has_move || (is_under_way(agent) && agent.trip == Trip::to_goal)) {
    if (agent.phase == Phase::detouring) agent.phase = Phase::following_path;
    agent.path.shared_path = {};
    change_goal(ctx, row, true_goal(agent));
    ++ctx.agents.hosted[agent.hosted].restarts;
  } else if (agent.phase != Phase::planning && agent.phase != Phase::waiting_for_world) {
    stop(ctx, row);
  }
}

bool is_at_exit(const Bodies& bodies, const Agents& agents, Row row, Vec3 feet) {
  const LinkTraversal& traversal = agents.off_mesh[agents[row].off_mesh].traversal;
  const float step = bodies.rows[row].params.step;
  return distance_xz(feet, traversal.exit) < kAtTheExit &&
         std::abs(feet.y - traversal.exit.y) < std::max(kAtTheExit, step / 2);
}

/// The solver treats a body that the host navigates as a static obstacle, which wakes nobody.
void wake_those_touched(Bodies& bodies, NeighbourQuery& neighbours, Row row) {
  const Vec3 at = bodies.positions[row];
  neighbours.for_each_near(bodies, at, bodies.rows[row].params.radius, [&](Row other) {
    Body& body = bodies.rows[other];
    if (distance_xz(bodies.positions[other], at) < body.params.radius + bodies.rows[row].params.radius)
      body.asleep = false;
  });
}

void snap_to_surface(const UnitContext& ctx, const SceneryView& scenery, HostedBody& hosted) {
  const Row row = ctx.registry.row(hosted.who);
  Body& body = ctx.bodies.rows[row];
  const bool jumped = has_jumped(ctx, row, hosted);
  if (body.readiness == Readiness::on_link && !is_carried(ctx.agents, row) &&
      (jumped || is_at_exit(ctx.bodies, ctx.agents, row, hosted.feet)))
    leave_link(ctx, row, hosted.feet);
  GroundCheck check{.readiness = Readiness::on_link};
  if (body.readiness != Readiness::on_link) check = check_hosted_ground(ctx, scenery, row, hosted);

  const Vec3 was =
      std::exchange(hosted.surface_point, check.readiness == Readiness::ready ? check.place : hosted.feet);
  ctx.bodies.positions[row] = hosted.surface_point;
  body.floor = hosted.surface_point.y;
  if (check.readiness != Readiness::on_link) apply_ground_check(ctx, row, check, was);
  if (hosted.feet != hosted.previous_feet) body.asleep = false;
  if (body.mover == Mover::host_navigates) {
    const float rate = 1 / seconds_between_reports(ctx.clock, hosted);
    ctx.bodies.velocities[row] = with_y(offset_xz(hosted.previous_feet, hosted.feet) * rate,
                                        (hosted.feet.y - hosted.previous_feet.y) * rate);
  } else if (jumped && check.readiness == Readiness::ready) {
    handle_jump(ctx, row);
  }
}

/// Ends a move that the host never confirms. The agent may take itself to have arrived, or have no floor to
/// walk on, while the host reports the body elsewhere or reports nothing.
void give_up_if_unconfirmed(const AgentContext& ctx, Row row, HostedBody& hosted) {
  Agent& agent = ctx.agents.table.edit(row);
  const Body& body = ctx.bodies.rows[row];
  const bool is_adrift = body.readiness == Readiness::adrift && body.mover == Mover::host_collides;
  const bool is_settling = agent.phase == Phase::standing && agent.stand_off == 0 && !body.push.by;
  const bool is_there = is_on_goal(ctx.bodies, ctx.agents, row) && hosted.reported_tick == ctx.clock.tick;
  if (!agent.has_move || (!is_adrift && (!is_settling || is_there))) hosted.confirmed_tick = ctx.clock.tick;
  if (ctx.clock.seconds_since(hosted.confirmed_tick) <= traffic::kBlockedAfter) return;
  give_up(agent, is_adrift ? Outcome::trapped : Outcome::blocked);
  agent.progress.obstacle = {};
  hosted.confirmed_tick = ctx.clock.tick;
}

/// Otherwise a host that keeps putting the body back would keep its move open for ever.
void give_up_after_restarts(Agent& agent, const HostedBody& hosted) {
  if (agent.has_move && agent.stand_off == 0 && is_under_way(agent) &&
      hosted.restarts > HostedBody::kMaxRestarts)
    give_up(agent, Outcome::blocked);
}

/// Whether the unit is on a patrol, an investigation or a pursuit, in which it chooses where to look.
bool is_on_guard(const UnitView& ctx, Row row) {
  const UnitAi* unit_ai = ctx.ai.units.find(ctx.agents[row].ai);
  return unit_ai != nullptr &&
         (unit_ai->pastime == Pastime::patrolling || unit_ai->pastime == Pastime::investigating ||
          unit_ai->pastime == Pastime::pursuing);
}

/// Turns a host-navigated body to face as its slot does, or where a guard looks. The solver leaves such a
/// body alone, and a path request has no facing. The facing of any other body is left to the host.
void turn_on_the_spot(const UnitContext& ctx, Row row) {
  const Agent& agent = ctx.agents[row];
  if ((!agent.group && !is_on_guard(ctx, row)) || agent.phase != Phase::standing ||
      agent.final_facing == Vec2{})
    return;
  const Vec2 limit = rotation(std::min(kTurnRate / static_cast<float>(ctx.clock.rate), kPi / 2));
  ctx.bodies.facings[row] = with_y(turn_towards(flat(ctx.bodies.facings[row]), agent.final_facing, limit));
}

Vec3 wanted_velocity(const AgentView& ctx, Row row, const HostedBody& hosted) {
  const Body& body = ctx.bodies.rows[row];
  const auto rate = static_cast<float>(ctx.clock.rate);
  const Vec3 end = ctx.bodies.positions[row];
  Vec2 velocity = offset_xz(hosted.surface_point, end) * rate;
  const Vec2 strayed = offset_xz(hosted.feet, hosted.surface_point);
  if (length(strayed) > kOffSurface && !ctx.agents[row].is_player)
    velocity = clamp_length(velocity + strayed * std::min(1 / kReturnTime, rate / 3), body.params.speed);
  return with_y(velocity, (end.y - hosted.surface_point.y) * rate);
}

}  // namespace

void change_mover(const UnitContext& ctx, const SceneryView& scenery, Row row, Mover mover) {
  Body& body = ctx.bodies.rows[row];
  if (body.mover == mover) return;
  Agent& agent = detach_agent(ctx, row);
  if (agent.hosted) withdraw_request(ctx.registry, ctx.moves, ctx.ledger, ctx.agents.hosted[agent.hosted]);
  const Vec3 feet = ctx.bodies.positions[row];
  if (mover == Mover::host_navigates) leave_link(ctx, row, feet);
  const bool was_navigated = body.mover == Mover::host_navigates;
  if (mover == Mover::simulated && body.readiness != Readiness::on_link) {
    const GroundCheck check = check_hosted_ground(ctx, scenery, row, ctx.agents.hosted[agent.hosted]);
    const Vec3 place = check.readiness == Readiness::ready ? check.place : feet;
    ctx.bodies.positions[row] = with_y(flat(place), std::max(place.y, feet.y));
    body.floor = place.y;
  }
  body.mover = mover;
  body.asleep = false;
  if (mover == Mover::simulated) {
    ctx.agents.hosted.remove(std::exchange(agent.hosted, {}));
    ctx.bodies.velocities[row] = with_y(clamp_length(flat(ctx.bodies.velocities[row]), body.params.speed));
    if (body.readiness != Readiness::on_link) update_readiness(ctx, scenery, row);
  } else if (!agent.hosted) {
    agent.hosted = ctx.agents.hosted.add({.who = ctx.bodies.ids[row]});
    reset_host_poses(ctx, row);
  }
  if (agent.phase == Phase::moving_straight && mover == Mover::host_navigates) stop(ctx, row);
  if (is_under_way(agent) && (was_navigated || mover == Mover::host_navigates)) {
    release_paths(ctx.agents, agent);
    agent.phase = Phase::planning;
    agent.progress.reset_distance();
    request_path(ctx.bodies, ctx.agents, row);
  }
}

void record_host_pose(const AgentContext& ctx, Row row, Vec3 feet, Vec2 facing) {
  HostedBody& hosted = ctx.agents.hosted[ctx.agents[row].hosted];
  // The solver turns the other bodies. A body that never turned would see only where it first looked.
  constexpr float kStride = 0.01F;  // m
  if (facing == Vec2{} && ctx.bodies.rows[row].mover == Mover::host_navigates &&
      is_under_way(ctx.agents[row]) && distance_xz(hosted.feet, feet) > kStride)
    facing = ctx.agents[row].strafes ? ctx.agents[row].final_facing : direction(offset_xz(hosted.feet, feet));
  hosted.feet = ctx.bodies.positions[row] = feet;
  hosted.reported_tick = ctx.clock.tick;
  if (facing != Vec2{}) ctx.bodies.facings[row] = with_y(facing);
}

void record_carried_pose(Bodies& bodies, Row row, Vec3 feet, Vec2 facing) {
  bodies.positions[row] = feet;
  bodies.rows[row].floor = feet.y;
  if (facing != Vec2{}) bodies.facings[row] = with_y(facing);
}

void reset_host_poses(const AgentContext& ctx, Row row) {
  HostedBody* hosted = ctx.agents.hosted.find(ctx.agents[row].hosted);
  if (hosted == nullptr) return;
  hosted->feet = hosted->previous_feet = ctx.bodies.positions[row];
  hosted->surface_point = ctx.bodies.floor_point(row);
  hosted->reported_tick = hosted->previous_tick = hosted->confirmed_tick = ctx.clock.tick;
}

void snap_hosted_to_surface(const UnitContext& ctx, const SceneryView& scenery, NeighbourQuery& neighbours) {
  ctx.agents.hosted.for_each([&](Id id) { snap_to_surface(ctx, scenery, ctx.agents.hosted[id]); });
  neighbours.invalidate();
  ctx.agents.hosted.for_each([&](Id id) {
    HostedBody& hosted = ctx.agents.hosted[id];
    const Row row = ctx.registry.row(hosted.who);
    if (is_pinned(ctx.bodies.rows[row]) && hosted.feet != hosted.previous_feet)
      wake_those_touched(ctx.bodies, neighbours, row);
    hosted.previous_feet = hosted.feet;
    hosted.previous_tick = hosted.reported_tick;
  });
}

void return_hosted_to_host(const UnitContext& ctx) {
  ctx.agents.hosted.for_each([&](Id id) {
    HostedBody& hosted = ctx.agents.hosted[id];
    const Row row = ctx.registry.row(hosted.who);
    Body& body = ctx.bodies.rows[row];
    if (body.mover == Mover::host_collides) {
      ctx.bodies.velocities[row] = wanted_velocity(ctx, row, hosted);
      give_up_after_restarts(ctx.agents.table.edit(row), hosted);
    } else {
      turn_on_the_spot(ctx, row);
    }
    ctx.bodies.positions[row] = hosted.feet;
    body.floor = hosted.surface_point.y;
    give_up_if_unconfirmed(ctx, row, hosted);
  });
}

}  // namespace maniple
