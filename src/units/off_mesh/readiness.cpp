#include "units/off_mesh/readiness.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"

namespace maniple {
namespace {

constexpr float kCarvingMargin =
    0.1F;                           // m by which a surface may keep further from an obstacle than the radius
constexpr float kInPlace = 0.02F;   // m
constexpr float kEscapeSpeed = 3;   // m/s
constexpr float kOtherExit = 0.3F;  // m

Id obstacle_over(const Scenery& scenery, const BodyParams& profile, Vec3 feet) {
  Id nearest;
  float least = profile.radius + kCarvingMargin;
  for (const Obstacle& obstacle : scenery.obstacles) {
    const Prism& prism = obstacle.prism;
    const bool is_level =
        prism.base.y < feet.y + profile.height && prism.base.y + prism.height > feet.y + profile.step;
    if (!is_level || !obstacle.stops({.ignores = profile.ignores}) || gap_to(prism, feet) >= least) continue;
    nearest = obstacle.id;
    least = gap_to(prism, feet);
  }
  return nearest;
}

bool has_errand(const Agent& agent) {
  return is_under_way(agent) || agent.phase == Phase::planning || agent.phase == Phase::waiting_for_world;
}

/// The errand goes on from wherever the body now is.
void resume(const TrafficContext& ctx, Row row, bool has_moved) {
  Agent& agent = detach_agent(ctx, row);
  if (has_errand(agent) || (agent.has_move && agent.phase == Phase::standing)) {
    ctx.agents.routes.remove(std::exchange(agent.path.local_path, {}));
    update_steer_target(ctx.bodies, ctx.agents, row, agent);
    agent.right_of_way.leave_passage();
    agent.progress.reset_distance();
    agent.progress.advance(ctx.clock.tick);
    if (agent.phase != Phase::waiting_for_world) agent.phase = Phase::planning;
    request_path(ctx.bodies, ctx.agents, row);
  } else if (has_moved && !agent.has_move && agent.phase != Phase::moving_straight) {
    stop(ctx, row);
  }
}

void begin_escape(const AgentContext& ctx, Row row, const GroundCheck& stock, Vec3 safe) {
  const Body& body = ctx.bodies.rows[row];
  const bool was_escaping = body.readiness == Readiness::escaping;
  OffMeshState& lapse = leave_mesh(ctx, row, Readiness::escaping, safe);
  LinkTraversal& rail = lapse.traversal;
  if (!was_escaping || distance(rail.exit, stock.place) > kOtherExit)
    rail = {.last_progress = ctx.clock.tick};
  rail.entrance = rail.bend = rail.exit = stock.place;
  rail.leg = LinkTraversal::kLastLeg;
  rail.speed = std::min(body.params.speed, kEscapeSpeed);
  lapse.obstacle = stock.obstacle;
  Agent& agent = detach_agent(ctx, row);
  if (agent.phase == Phase::waiting_for_world) agent.phase = Phase::planning;
}

}  // namespace

GroundCheck check_ground(const Bodies& bodies, const Agents& agents, const Scenery& scenery, Row row,
                         Vec3 feet, float slack, bool is_near_footing) {
  const Surface& surface = bodies.surface(row);
  const Body& body = bodies.rows[row];
  if (is_near_footing) {
    const Ground ground = surface.ground(feet);
    if (ground.found == Answer::unknown) return {Readiness::floor_missing};
    if (ground.found == Answer::yes)
      return {Readiness::ready, raised(flat(feet), ground.height), {}, ground.flat, ground.open};
  }
  // From under an obstacle, the nearest place may be on its far side.
  const Id obstacle = obstacle_over(scenery, body.params, feet);
  Place place = surface.locate(feet, obstacle ? 0 : slack);
  if (place.found == Answer::yes) return {Readiness::ready, place.at};
  // Off the surface, as beside a wall, its own floor may be missing though the nearest place is not.
  const auto has_it = [&](const Region& region) { return meets(region, feet, feet); };
  if (std::ranges::any_of(scenery.missing, has_it)) return {Readiness::floor_missing};
  if (place.found == Answer::no) place = surface.way_out(feet);
  if (place.found == Answer::unknown) return {Readiness::floor_missing};

  const bool is_hosted = body.mover != Mover::simulated;
  if (place.found == Answer::yes && is_hosted && distance(place.at, feet) <= slack)
    return {Readiness::ready, place.at};
  const bool can_be_led =
      body.mover == Mover::simulated || (body.mover == Mover::host_collides && !agents[row].is_player);
  if (place.found == Answer::yes && can_be_led) return {Readiness::escaping, place.at, obstacle};
  return {can_be_led && (obstacle || !is_hosted) ? Readiness::trapped : Readiness::adrift, {}, obstacle};
}

void apply_ground_check(const UnitContext& ctx, Row row, const GroundCheck& stock, Vec3 safe) {
  Body& body = ctx.bodies.rows[row];
  const Readiness was = body.readiness;
  body.flat_radius = stock.flat_radius;
  body.clear_radius = stock.clear_radius;
  if (stock.readiness == Readiness::escaping) {
    begin_escape(ctx, row, stock, safe);
  } else if (stock.readiness != Readiness::ready) {
    leave_mesh(ctx, row, stock.readiness, safe).obstacle = stock.obstacle;
    if (stock.readiness == Readiness::trapped) declare_trapped(ctx, row);
    const Agent& agent = ctx.agents[row];
    if (stock.readiness == Readiness::floor_missing && (agent.has_move || has_errand(agent)))
      wait_for_world(ctx, row);
  } else {
    body.floor = stock.place.y;
    if (was == Readiness::ready) return;
    clear_off_mesh_state(ctx, row, stock.place);
    // A host that navigates has gone on by its own map.
    if (was != Readiness::adrift || body.mover != Mover::host_navigates)
      resume(ctx, row, was != Readiness::floor_missing);
  }
}

void update_readiness(const UnitContext& ctx, const Scenery& scenery, Row row) {
  const Vec3 footing = ctx.bodies.floor_point(row);
  const GroundCheck stock = check_ground(ctx.bodies, ctx.agents, scenery, row, footing, kInPlace, true);
  apply_ground_check(ctx, row, stock, footing);
  Vec3& position = ctx.bodies.positions[row];
  if (stock.readiness != Readiness::ready || stock.place == footing) return;
  position = raised(flat(stock.place), std::max(position.y, stock.place.y));
  ctx.bodies.rows[row].asleep = false;
}

OffMeshState& leave_mesh(const AgentContext& ctx, Row row, Readiness readiness, Vec3 safe) {
  Id& lapse = detach_agent(ctx, row).off_mesh;
  if (!lapse) lapse = ctx.agents.off_mesh.add({ctx.bodies.ids[row], safe, flat(ctx.bodies.facings[row])});
  Body& body = ctx.bodies.rows[row];
  body.readiness = readiness;
  body.blocker = {};
  if (body.mover != Mover::host_navigates) ctx.bodies.velocities[row] = {};
  return ctx.agents.off_mesh[lapse];
}

void leave_link(const AgentContext& ctx, Row row, Vec3 at) {
  Body& body = ctx.bodies.rows[row];
  if (body.readiness != Readiness::on_link) return;
  OffMeshState& lapse = ctx.agents.off_mesh[ctx.agents[row].off_mesh];
  ctx.registry.pending_events.push_back(
      {.kind = EventKind::link_left, .who = lapse.who, .destination = at, .link = lapse.traversal.link});
  lapse.traversal = {.last_progress = ctx.clock.tick};
  body.readiness = Readiness::escaping;
}

void clear_off_mesh_state(const AgentContext& ctx, Row row, Vec3 at) {
  leave_link(ctx, row, at);
  if (ctx.agents[row].off_mesh)
    ctx.agents.off_mesh.remove(std::exchange(detach_agent(ctx, row).off_mesh, {}));
  ctx.bodies.rows[row].readiness = Readiness::ready;
  ctx.bodies.rows[row].asleep = false;
}

void declare_trapped(const AgentContext& ctx, Row row) {
  Agent& agent = detach_agent(ctx, row);
  OffMeshState& lapse = ctx.agents.off_mesh[agent.off_mesh];
  if (!std::exchange(lapse.is_trapped_reported, true))
    ctx.registry.pending_events.push_back(
        {.kind = EventKind::trapped, .who = lapse.who, .blocker = lapse.obstacle});
  if (!agent.has_move && !has_errand(agent)) return;
  give_up(agent, Outcome::trapped);
  agent.progress.obstacle = lapse.obstacle;
}

Vec3 path_start(const Bodies& bodies, const Agents& agents, Row row) {
  return is_off_mesh(bodies.rows[row]) ? agents.off_mesh[agents[row].off_mesh].traversal.exit
                                       : bodies.floor_point(row);
}

}  // namespace maniple
