#include "units/off_mesh/link_traverser.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/angle.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/off_mesh/game_links.hpp"
#include "units/off_mesh/link_landing.hpp"
#include "units/off_mesh/readiness.hpp"
#include "units/traffic/passage_entry.hpp"
#include "units/traffic/progress_monitor.hpp"
#include "units/traffic/settings.hpp"
#include "units/traffic/static_blockers.hpp"

namespace maniple {
namespace {

constexpr float kMinGap = 0.99F;          // of two radii
constexpr float kClearanceMargin = 1.1F;  // of two radii
constexpr float kCrushed = 0.9F;
constexpr float kMinLinkProgress = 0.01F;   // m
constexpr float kMinEntrySpeed = 2;         // m/s, on the way to a link's entrance
constexpr float kTurnsBackAfter = 1;        // s head to head with another body on a link
constexpr float kMaxStalledTraversals = 3;  // before the move gives up

auto& traversal_of(auto& agents, Row row) { return agents.off_mesh[agents[row].off_mesh].traversal; }

/// The position `reach` metres further on. Updates the traversal's leg.
Vec3 advance_along(LinkTraversal& traversal, Vec3 from, float reach) {
  while (true) {
    const float left = distance_3d(from, traversal.target());
    if (left > reach) return lerp(from, traversal.target(), reach / left);
    from = traversal.target();
    if (traversal.leg == LinkTraversal::kLastLeg) return from;
    reach = traversal.leg == 0 ? 0 : reach - left;  // The link's speed differs from the approach's.
    ++traversal.leg;
    traversal.best_distance = kUnmeasured;
  }
}

void turn_round(LinkTraversal& traversal, Vec3 here) {
  traversal.turned_back = true;
  std::swap(traversal.entrance, traversal.exit);
  if (traversal.leg == 0) traversal.exit = here;
  traversal.leg = traversal.leg == LinkTraversal::kLastLeg ? 1 : LinkTraversal::kLastLeg;
  traversal.best_distance = kUnmeasured;
}

/// Links that cross or overlap can bring two bodies head to head. One of the two turns back.
void resolve_deadlock(const AgentContext& ctx, Row row, Row other) {
  LinkTraversal& traversal = traversal_of(ctx.agents, row);
  const LinkTraversal& theirs = traversal_of(ctx.agents, other);
  const bool is_mutual = ctx.bodies.rows[other].blocker == ctx.bodies.ids[row];
  const bool gives_way = theirs.turned_back || !theirs.link || row > other;
  if (!is_mutual || !gives_way || !traversal.link || traversal.turned_back ||
      ctx.clock.seconds_since(traversal.last_progress) < kTurnsBackAfter)
    return;
  turn_round(traversal, ctx.bodies.positions[row]);
  // A traversal counts as progress, so a failed one must be charged as futile time.
  detach_agent(ctx, row).progress.futile_time += traffic::kFutileReturnCost;
}

/// The side of a link to which `other` should step: the nearer side, unless a wall is in the way.
Vec2 side_with_room(const Bodies& bodies, Row row, Row other, Vec2 heading) {
  const Vec3 at = bodies.floor_point(other);
  const float right = cross(heading, offset_xz(bodies.positions[row], at));
  const Vec2 nearer = right_of(heading) * (right >= 0 ? 1.0F : -1.0F);
  const float clear = bodies.rows[row].params.radius + bodies.rows[other].params.radius;
  const auto has_room = [&](float step) {
    return std::ranges::any_of(std::array{0.0F, 1.0F, -1.0F}, [&](float slant) {
      return bodies.surface(other).trace(at, at + (nearer + heading * slant) * step).fraction == 1;
    });
  };
  return has_room(clear - std::abs(right)) || !has_room(-clear - std::abs(right)) ? nearer : -nearer;
}

void push_aside(Bodies& bodies, const Agents& agents, Row row, Row other, Vec3 next) {
  const LinkTraversal& traversal = traversal_of(agents, row);
  const Vec2 heading = direction(offset_xz(bodies.positions[row], traversal.exit), flat(bodies.facings[row]));
  const Vec2 offset = offset_xz(next, bodies.positions[other]);
  if (agents[other].is_player || is_pinned(bodies.rows[other])) return;
  const Vec2 side = side_with_room(bodies, row, other, heading);
  // The solver sees no push from above or below, so the push is set here.
  Body& body = bodies.rows[other];
  const Vec2 way = direction(direction(offset, heading) + side * 0.7F, side);
  body.push = {bodies.ids[row], inherited(priority_at(level::kOffMesh)),
               way * std::min(traffic::kAsideSpeed, body.params.speed)};
  body.gives_way = true;
  body.asleep = false;
}

void wait_behind(const AgentContext& ctx, Row row, Row other, Vec3 next) {
  Bodies& bodies = ctx.bodies;
  bodies.rows[row].blocker = bodies.ids[other];
  if (is_off_mesh(bodies.rows[other])) {
    resolve_deadlock(ctx, row, other);
    return;
  }
  push_aside(ctx.bodies, ctx.agents, row, other, next);
}

/// Pushes back the queue for a link, which would otherwise close in on the entrance and be met one by one.
void clear_entrance(Bodies& bodies, const Agents& agents, Row row, NeighbourQuery& neighbours) {
  const Vec3 entrance = traversal_of(agents, row).entrance;
  neighbours.for_each_near(bodies, entrance, bodies.rows[row].params.radius, [&](Row other) {
    const Body& body = bodies.rows[other];
    if (!is_off_mesh(body) && agents[other].path.at_link &&
        distance_3d(bodies.floor_point(other), entrance) <
            kClearanceMargin * (bodies.rows[row].params.radius + body.params.radius))
      push_aside(bodies, agents, row, other, entrance);
  });
}

/// Whether the body's feet are on a floor that joins one end of its link.
bool can_step_off(const Bodies& bodies, Row row, const LinkTraversal& traversal) {
  return stands_by(bodies, row, traversal.exit) || stands_by(bodies, row, traversal.entrance);
}

/// Whether the body ahead is blocked by a third, and will turn back first. A cycle of such waits times out.
bool is_in_queue(const AgentView& ctx, Row row) {
  const std::optional<Row> other = ctx.registry.find_row(ctx.bodies.rows[row].blocker);
  return other && ctx.bodies.rows[*other].readiness == Readiness::on_link &&
         ctx.bodies.rows[*other].blocker != ctx.bodies.ids[row] &&
         ctx.clock.seconds_since(traversal_of(ctx.agents, row).last_progress) < 3 * traffic::kBlockedAfter;
}

void step_off(const UnitContext& ctx, const SceneryView& scenery, Row row) {
  const Body& body = ctx.bodies.rows[row];
  if (body.mover == Mover::simulated) {
    leave_link(ctx, row, ctx.bodies.positions[row]);
    update_readiness(ctx, scenery, row);
    return;
  }
  const Vec3 feet = ctx.agents.hosted[ctx.agents[row].hosted].feet;
  leave_link(ctx, row, feet);
  apply_ground_check(
      ctx, row, check_ground(ctx.bodies, ctx.agents, scenery, row, feet, body.params.radius, false), feet);
}

/// The move goes on if only friends are in the way, or if there is another route. Otherwise it is blocked.
void handle_stalled_traversal(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav) {
  Agent& agent = detach_agent(ctx, row);
  const WaitChain chain = follow_wait_chain(ctx, row, ctx.bodies.rows[row].blocker);
  agent.progress.futile_time += traffic::kMaxFutileTime / kMaxStalledTraversals;
  bool can_continue = agent.has_move && chain.cause && agent.progress.futile_time < traffic::kMaxFutileTime;
  if (can_continue && chain.is_immovable) {
    add_static_blocker(ctx, row, ctx.registry.row(chain.cause), neighbours);
    Route route;
    can_continue =
        plan_around_static_blockers(
            ctx, row, {.from = traversal_of(ctx.agents, row).entrance, .to = agent.goal}, nav, route) &&
        route.crossing.link != traversal_of(ctx.agents, row).link;
  }
  if (can_continue) {
    agent.progress.wait_on(ctx.clock.tick);
    return;
  }
  give_up(agent, Outcome::blocked);
  // With an obstacle recorded, an agent without a move would wait for it to go, and try the link again.
  agent.progress.obstacle = agent.has_move ? chain.cause : Id{};
}

void give_up_if_stalled(const UnitContext& ctx, const SceneryView& scenery, Row row,
                        NeighbourQuery& neighbours, NavQuery& nav) {
  Agent& agent = detach_agent(ctx, row);
  const Body& body = ctx.bodies.rows[row];
  const Tick since = traversal_of(ctx.agents, row).last_progress;
  if (ctx.clock.seconds_since(since) <= traffic::kBlockedAfter) return;
  // A new order gets its own timeout.
  const bool is_overdue = ctx.clock.seconds_since(agent.progress.progress_tick) > traffic::kBlockedAfter;
  if (body.readiness == Readiness::escaping) {
    if (is_overdue || !ctx.agents.off_mesh[agent.off_mesh].is_trapped_reported) declare_trapped(ctx, row);
    return;
  }
  const bool gives_up = is_overdue || !agent.has_move;
  if (gives_up && (agent.has_move || is_under_way(agent)))
    handle_stalled_traversal(ctx, row, neighbours, nav);
  // If the host does not carry the body along the link, the body is wherever the host reports it.
  if (!body.blocker) {
    if (body.mover != Mover::simulated) step_off(ctx, scenery, row);
    return;
  }
  // The blocker may never move, and no body is left hanging on a link.
  if (!gives_up) return;
  LinkTraversal& traversal = traversal_of(ctx.agents, row);
  if (can_step_off(ctx.bodies, row, traversal)) {
    step_off(ctx, scenery, row);
  } else if (!is_in_queue(ctx, row)) {
    turn_round(traversal, ctx.bodies.positions[row]);
    traversal.last_progress = ctx.clock.tick;
  }
}

/// Whether a body may step from `here` to `next`, though that overlaps a body at `at` on its own level.
bool may_step_past(Vec3 here, Vec3 next, Vec3 at, float touching, bool is_hosted) {
  const float before = distance_xz(at, here);
  const float after = distance_xz(at, next);
  if (after > before || (after == before && std::abs(next.y - at.y) >= std::abs(here.y - at.y))) return true;
  // A host may have carried two bodies into each other, or its own body off the link's line. Moving apart
  // vertically then counts too.
  if ((is_hosted || before < kCrushed * touching) && distance_3d(at, next) > distance_3d(at, here))
    return true;
  return is_hosted && after >= kCrushed * touching && 2 * distance_xz(here, next) < std::abs(next.y - here.y);
}

}  // namespace

void LinkTraverser::move(const UnitContext& ctx, const SceneryView& scenery, NeighbourQuery& neighbours,
                         NavQuery& nav) {
  fast_movers_.clear();
  neighbours.invalidate();
  ctx.agents.off_mesh.for_each([&](Id id) {
    const Row row = ctx.registry.row(ctx.agents.off_mesh[id].who);
    if (!is_off_mesh(ctx.bodies.rows[row])) return;
    ctx.bodies.velocities[row] = {};
    LinkTraversal& traversal = ctx.agents.off_mesh[id].traversal;
    if (traversal.link) hold_link(ctx, row, traversal, neighbours);
    if (is_carried(ctx.agents, row)) {
      await_game(ctx, scenery, neighbours, row);
      return;
    }
    if (traversal.paused) {
      traversal.last_progress = ctx.clock.tick;
      if (ctx.agents[row].has_move) wait_for_world(ctx, row);
      return;
    }
    advance(ctx, scenery, neighbours, row);
    if (is_off_mesh(ctx.bodies.rows[row])) give_up_if_stalled(ctx, scenery, row, neighbours, nav);
  });
}

/// Leaves a body to the game until its request has ended, and then takes it off the link.
void LinkTraverser::await_game(const UnitContext& ctx, const SceneryView& scenery, NeighbourQuery& neighbours,
                               Row row) {
  Agent& agent = detach_agent(ctx, row);
  OffMeshState& state = ctx.agents.off_mesh[agent.off_mesh];
  if (!ctx.ledger.leases.contains(state.by_game.lease))
    end_crossing_request(ctx, state, Conclusion::timed_out);
  state.traversal.last_progress = ctx.clock.tick;
  if (state.by_game.request != 0) {
    agent.progress.advance(ctx.clock.tick);
    return;
  }
  const GameCrossing crossing = state.by_game;
  const Vec3 entrance = state.traversal.entrance;
  const Vec3 exit = state.traversal.exit;
  if (ctx.bodies.rows[row].mover == Mover::simulated) {
    ctx.bodies.teleport(row, landing_place(ctx.bodies, row, state, neighbours, fast_movers_), 0);
    ctx.bodies.rows[row].readiness = Readiness::on_link;
    fast_movers_.push_back(row);
  }
  step_off(ctx, scenery, row);

  // To ask again could only have the same end. A later move gets its own try.
  const Vec3 here = ctx.bodies.positions[row];
  const Move* move = move_of_body(ctx, row);
  if ((move != nullptr ? move->ticket.serial : 0) != crossing.move || !is_on_trip(agent) ||
      distance_3d(here, exit) < distance_3d(here, entrance))
    return;
  if (crossing.conclusion == Conclusion::timed_out) give_up(agent, Outcome::timed_out);
  if (crossing.conclusion == Conclusion::completed) give_up(agent, Outcome::fell_short);
}

std::optional<Row> LinkTraverser::first_in_the_way(const Bodies& bodies, NeighbourQuery& neighbours, Row row,
                                                   Vec3 next) const {
  const BodyParams& own = bodies.rows[row].params;
  const Vec3 here = bodies.positions[row];
  const bool is_hosted = bodies.rows[row].mover != Mover::simulated;
  std::optional<Row> found;
  const auto consider = [&](Row other) {
    const Vec3 at = bodies.floor_point(other);
    const BodyParams& theirs = bodies.rows[other].params;
    const auto is_level = [&](Vec3 feet) {
      return at.y < feet.y + own.height && feet.y < at.y + theirs.height;
    };
    const float touching = own.radius + theirs.radius;
    if (other == row || !is_level(next) || distance_xz(at, next) >= kMinGap * touching) return;
    if (!is_level(here) || !may_step_past(here, next, at, touching, is_hosted))
      found = std::min(found.value_or(other), other);
  };
  neighbours.for_each_near(bodies, next, own.radius, consider);
  for (const Row other : fast_movers_) consider(other);
  return found;
}

void LinkTraverser::advance(const UnitContext& ctx, const SceneryView& scenery, NeighbourQuery& neighbours,
                            Row row) {
  Bodies& bodies = ctx.bodies;
  Body& body = bodies.rows[row];
  const float dt = ctx.clock.substep_length;
  const Vec3 here = bodies.positions[row];
  LinkTraversal traversal = traversal_of(ctx.agents, row);
  const float speed = traversal.leg == 0
                          ? std::min(body.params.speed, std::max(traversal.speed, kMinEntrySpeed))
                          : traversal.speed;
  if (traversal.link && traversal.leg == 0) clear_entrance(ctx.bodies, ctx.agents, row, neighbours);
  const Vec3 next = advance_along(traversal, here, speed * dt);
  if (const std::optional<Row> other = first_in_the_way(ctx.bodies, neighbours, row, next)) {
    wait_behind(ctx, row, *other, next);
    return;
  }
  if (traversal.link && next != here && bodies.surface(row).ground(next).found == Answer::unknown) {
    traversal_of(ctx.agents, row).paused = true;
    return;
  }

  if (const float left = distance_3d(next, traversal.target());
      left < traversal.best_distance - kMinLinkProgress) {
    traversal.best_distance = left;
    traversal.last_progress = ctx.clock.tick;
    detach_agent(ctx, row).progress.wait_on(ctx.clock.tick);
  }
  traversal_of(ctx.agents, row) = traversal;
  if (distance_xz(here, next) > NeighbourQuery::kSlack) fast_movers_.push_back(row);
  body.blocker = {};
  body.floor = next.y;
  bodies.positions[row] = next;
  bodies.velocities[row] = with_y(offset_xz(here, next) * (1 / dt), (next.y - here.y) * (1 / dt));
  // On a ladder the body faces the rungs. An escaping body only steps out of the way, and does not turn.
  const Vec2 facing = flat(bodies.facings[row]);
  if (traversal.link && !traversal.turned_back) {
    bodies.facings[row] = with_y(turn_towards(
        facing, direction(offset_xz(traversal.entrance, traversal.exit), facing), rotation(kTurnRate * dt)));
  }
  if (next != traversal.exit || traversal.leg != LinkTraversal::kLastLeg || body.mover != Mover::simulated)
    return;

  leave_link(ctx, row, next);
  bodies.velocities[row] = with_y(clamp_length(flat(bodies.velocities[row]), body.params.speed));
  update_readiness(ctx, scenery, row);
}

void check_link(const AgentContext& ctx, Row row) {
  LinkTraversal& traversal = traversal_of(ctx.agents, row);
  const Surface& surface = ctx.bodies.surface(row);
  traversal.paused = surface.ground(traversal.exit).found == Answer::unknown ||
                     surface.ground(ctx.bodies.positions[row]).found == Answer::unknown;
  Agent& agent = detach_agent(ctx, row);
  if (!traversal.paused && agent.phase == Phase::waiting_for_world) agent.phase = Phase::following_path;
}

}  // namespace maniple
