#include "units/off_mesh/readiness.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/off_mesh/game_links.hpp"

namespace maniple {
namespace {

constexpr float kCarvingMargin = 0.1F;  // m beyond the radius that a surface may keep from an obstacle
constexpr float kInPlace = 0.02F;       // m
constexpr float kEscapeSpeed = 3;       // m/s
constexpr float kOtherExit = 0.3F;      // m

/// Of two that are equally near, the earlier.
Id obstacle_over(const SceneryView& scenery, const BodyParams& params, Vec3 feet) {
  const Obstacle* nearest = nullptr;
  float least = params.radius + kCarvingMargin;
  scenery.terrain.for_each_obstacle_near(scenery.pieces, feet, least, [&](const Obstacle& obstacle) {
    const Prism& prism = obstacle.prism;
    const bool is_level =
        prism.base.y < feet.y + params.height && prism.base.y + prism.height > feet.y + params.step;
    if (!is_level || !obstacle.stops({.ignores = params.ignores})) return;
    const float gap = gap_to(prism, feet);
    if (gap < least || (gap == least && nearest != nullptr && &obstacle < nearest)) {
      nearest = &obstacle;
      least = gap;
    }
  });
  return nearest != nullptr ? nearest->id : Id{};
}

/// Continues the trip from wherever the body now is.
void resume_trip(const TrafficContext& ctx, Row row, bool has_moved) {
  Agent& agent = detach_agent(ctx, row);
  if (is_on_trip(agent) || (agent.has_move && agent.phase == Phase::standing)) {
    ctx.agents.routes.remove(std::exchange(agent.path.local_path, {}));
    // The next route must know that the last went round bodies.
    const bool avoided_bodies = agent.path.avoids_bodies;
    update_steer_target(ctx.bodies, ctx.agents, row, agent);
    agent.path.avoids_bodies = avoided_bodies;
    agent.right_of_way.leave_passage();
    agent.progress.reset_distance();
    agent.progress.advance(ctx.clock.tick);
    if (agent.phase != Phase::waiting_for_world) agent.phase = Phase::planning;
    request_path(ctx.bodies, ctx.agents, row);
  } else if (has_moved && !agent.has_move && agent.phase != Phase::moving_straight) {
    stop(ctx, row);
  }
}

void begin_escape(const AgentContext& ctx, Row row, const GroundCheck& check, Vec3 safe) {
  const Body& body = ctx.bodies.rows[row];
  const bool was_escaping = body.readiness == Readiness::escaping;
  OffMeshState& state = leave_mesh(ctx, row, Readiness::escaping, safe);
  LinkTraversal& traversal = state.traversal;
  if (!was_escaping || distance_xz(traversal.exit, check.place) > kOtherExit)
    traversal = {.last_progress = ctx.clock.tick};
  traversal.entrance = traversal.bend = traversal.exit = check.place;
  traversal.leg = LinkTraversal::kLastLeg;
  traversal.speed = std::min(body.params.speed, kEscapeSpeed);
  state.obstacle = check.obstacle;
  Agent& agent = detach_agent(ctx, row);
  if (agent.phase == Phase::waiting_for_world) agent.phase = Phase::planning;
}

}  // namespace

GroundCheck check_ground(const Bodies& bodies, const Agents& agents, const SceneryView& scenery, Row row,
                         Vec3 feet, float slack, bool is_near_surface) {
  const Surface& surface = bodies.surface(row);
  const Body& body = bodies.rows[row];
  if (is_near_surface) {
    const Ground ground = surface.ground(feet);
    if (ground.found == Answer::unknown) return {Readiness::floor_missing};
    if (ground.found == Answer::yes)
      return {Readiness::ready, with_y(flat(feet), ground.height), {}, ground.flat, ground.open};
  }
  // From under an obstacle, the nearest point of the surface may be on the obstacle's far side.
  const Id obstacle = obstacle_over(scenery, body.params, feet);
  Place place = surface.locate(feet, obstacle ? 0 : slack);
  if (place.found == Answer::yes) return {Readiness::ready, place.at};
  // Off the surface, as beside a wall, the body's own floor may be missing though the nearest point is not.
  const auto covers_feet = [&](const Region& region) { return meets(region, feet, feet); };
  if (std::ranges::any_of(scenery.pieces.missing, covers_feet)) return {Readiness::floor_missing};
  if (place.found == Answer::no) place = surface.way_out(feet);
  if (place.found == Answer::unknown) return {Readiness::floor_missing};

  const bool is_hosted = body.mover != Mover::simulated;
  if (place.found == Answer::yes && is_hosted && distance_xz(place.at, feet) <= slack)
    return {Readiness::ready, place.at};
  const bool can_be_steered =
      body.mover == Mover::simulated || (body.mover == Mover::host_collides && !agents[row].is_player);
  if (place.found == Answer::yes && can_be_steered) return {Readiness::escaping, place.at, obstacle};
  return {can_be_steered && (obstacle || !is_hosted) ? Readiness::trapped : Readiness::adrift, {}, obstacle};
}

void apply_ground_check(const UnitContext& ctx, Row row, const GroundCheck& check, Vec3 safe) {
  Body& body = ctx.bodies.rows[row];
  const Readiness was = body.readiness;
  body.flat_radius = check.flat_radius;
  body.clear_radius = check.clear_radius;
  if (check.readiness == Readiness::escaping) {
    begin_escape(ctx, row, check, safe);
  } else if (check.readiness != Readiness::ready) {
    leave_mesh(ctx, row, check.readiness, safe).obstacle = check.obstacle;
    if (check.readiness == Readiness::trapped) declare_trapped(ctx, row);
    const Agent& agent = ctx.agents[row];
    if (check.readiness == Readiness::floor_missing && (agent.has_move || is_on_trip(agent)))
      wait_for_world(ctx, row);
  } else {
    body.floor = check.place.y;
    if (was == Readiness::ready) return;
    clear_off_mesh_state(ctx, row, check.place);
    // A host that navigates has carried on by its own map.
    if (was != Readiness::adrift || body.mover != Mover::host_navigates)
      resume_trip(ctx, row, was != Readiness::floor_missing);
  }
}

void update_readiness(const UnitContext& ctx, const SceneryView& scenery, Row row) {
  const Vec3 floor_point = ctx.bodies.floor_point(row);
  const GroundCheck check = check_ground(ctx.bodies, ctx.agents, scenery, row, floor_point, kInPlace, true);
  apply_ground_check(ctx, row, check, floor_point);
  Vec3& position = ctx.bodies.positions[row];
  if (check.readiness != Readiness::ready || check.place == floor_point) return;
  position = with_y(flat(check.place), std::max(position.y, check.place.y));
  ctx.bodies.rows[row].asleep = false;
}

OffMeshState& leave_mesh(const AgentContext& ctx, Row row, Readiness readiness, Vec3 safe) {
  Id& id = detach_agent(ctx, row).off_mesh;
  if (!id) id = ctx.agents.off_mesh.add({ctx.bodies.ids[row], safe, flat(ctx.bodies.facings[row])});
  Body& body = ctx.bodies.rows[row];
  body.readiness = readiness;
  body.blocker = {};
  if (body.mover != Mover::host_navigates) ctx.bodies.velocities[row] = {};
  return ctx.agents.off_mesh[id];
}

void leave_link(const UnitContext& ctx, Row row, Vec3 at) {
  Body& body = ctx.bodies.rows[row];
  if (body.readiness != Readiness::on_link) return;
  OffMeshState& state = ctx.agents.off_mesh[ctx.agents[row].off_mesh];
  release_crossing(ctx, state, Conclusion::cancelled);
  state.by_game = {};
  ctx.registry.pending_events.push_back(
      {.kind = EventKind::link_left, .who = state.who, .destination = at, .link = state.traversal.link});
  state.traversal = {.last_progress = ctx.clock.tick};
  body.readiness = Readiness::escaping;
}

void clear_off_mesh_state(const UnitContext& ctx, Row row, Vec3 at) {
  leave_link(ctx, row, at);
  if (ctx.agents[row].off_mesh)
    ctx.agents.off_mesh.remove(std::exchange(detach_agent(ctx, row).off_mesh, {}));
  ctx.bodies.rows[row].readiness = Readiness::ready;
  ctx.bodies.rows[row].asleep = false;
}

void declare_trapped(const AgentContext& ctx, Row row) {
  Agent& agent = detach_agent(ctx, row);
  OffMeshState& state = ctx.agents.off_mesh[agent.off_mesh];
  if (!std::exchange(state.is_trapped_reported, true))
    ctx.registry.pending_events.push_back(
        {.kind = EventKind::trapped, .who = state.who, .blocker = state.obstacle});
  if (!agent.has_move && !is_on_trip(agent)) return;
  give_up(agent, Outcome::trapped);
  agent.progress.obstacle = state.obstacle;
}

Vec3 path_start(const Bodies& bodies, const Agents& agents, Row row) {
  return is_off_mesh(bodies.rows[row]) ? agents.off_mesh[agents[row].off_mesh].traversal.exit
                                       : bodies.floor_point(row);
}

}  // namespace maniple
