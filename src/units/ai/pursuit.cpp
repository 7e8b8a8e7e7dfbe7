#include "units/ai/pursuit.hpp"

#include <algorithm>

#include "crowd/shields.hpp"
#include "geometry/enclosure.hpp"
#include "units/agents/goals.hpp"
#include "units/ai/ai_control.hpp"
#include "units/hosting/host_navigation.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {
namespace {

constexpr float kMaxLead = 0.4F;   // s of the subject's movement that a pursuer aims ahead by
constexpr float kStrafeRange = 2;  // times the pursuer's reach
constexpr float kMinLead = 0.1F;
constexpr float kOvertaking = 3;          // times the pursuer's stopping distance at the subject's speed
constexpr float kFailureCooldown = 4;     // s
constexpr float kMaxPursuitPatience = 5;  // s, at the most, that a pursuit waits for missing world

void stun(const UnitContext& ctx, Row row, UnitAi& unit_ai, Id target) {
  stop_for_capture(ctx, row, unit_ai, target);
  end_stun(ctx.registry, ctx.ledger, unit_ai);
  const Tick ends = ctx.clock.tick + 1 + ctx.clock.ticks(unit_ai.conduct.stun_time);
  const LeaseTerms terms = {.resource = resource_of(target, ResourceKind::control),
                            .owner = unit_ai.who,
                            .access = Access::shared,
                            .deadline = ends};
  unit_ai.stun_lease = ctx.ledger.acquire(terms).value_or(Id{});
  unit_ai.stunned = target;
  Vec3& velocity = ctx.bodies.velocities[ctx.registry.row(target)];
  velocity = {0, velocity.y, 0};
  unit_ai.cooldown_ends = ends + ctx.clock.ticks(kHeadStart);
  ctx.registry.pending_events.push_back({.kind = EventKind::stunned, .who = unit_ai.who, .target = target});
}

/// A point ahead of a moving subject, as far as a straight walk goes. Without a lead the pursuer only trails.
Vec3 intercept_point(const Bodies& bodies, Row row, const Evidence& evidence) {
  const BodyParams& params = bodies.rows[row].params;
  const Vec2 offset = offset_xz(bodies.positions[row], evidence.at());
  // An agent slows for its goal. Behind a fleeing subject, that must not begin before it has caught up.
  const float fleeing = std::max(dot(evidence.velocity(), direction(offset)), 0.0F);
  float seconds = std::min(kMaxLead, length(offset) / (2 * params.speed) + kMinLead) +
                  kOvertaking * fleeing / acceleration(params);
  if (fleeing > 0 && bodies.rows[row].mover == Mover::host_navigates)
    seconds += kMinRequestInterval * fleeing / length(evidence.velocity());
  const Vec2 lead = evidence.velocity() * seconds;
  const Trace walk = bodies.surface(row).trace(evidence.ground(), evidence.ground() + lead);
  return walk.fraction > 0 ? with_y(flat(evidence.ground()) + lead * walk.fraction, walk.height)
                           : evidence.ground();
}

void head_for(const UnitContext& ctx, Row row, UnitAi& unit_ai, Vec3 point) {
  unit_ai.planned_for = point;
  move_of(ctx.registry, ctx.moves, unit_ai.who)->set_destination(point);
  redispatch_ai_move(ctx, row, unit_ai);
}

}  // namespace

float reach_for(const Registry& registry, const Bodies& bodies, Row row, const UnitAi& unit_ai, Id target) {
  return bodies.rows[row].params.radius + bodies.rows[registry.row(target)].params.radius +
         unit_ai.conduct.stun_reach;
}

bool has_reached(const Registry& registry, const Bodies& bodies, Row row, const UnitAi& unit_ai,
                 const Evidence& evidence, const Perception& perception, float slack) {
  const Body& body = bodies.rows[row];
  const Vec3 here = bodies.positions[row];
  const float reach = reach_for(registry, bodies, row, unit_ai, evidence.target()) + slack;
  if (body.readiness != Readiness::ready || distance_xz(here, evidence.at()) > reach ||
      std::abs(here.y - evidence.at().y) > body.params.height / 2)
    return false;
  const Surface& surface = bodies.surface(row);
  const Place from = surface.locate(here, body.params.radius);
  const Place beside = surface.locate(evidence.ground(), reach);
  if (from.found != Answer::yes || beside.found != Answer::yes) return false;
  const Trace walk = surface.trace(from.at, beside.at);
  // The point nearest to a thinner player may be on this side of a wall that the player is behind.
  return walk.clear == Answer::yes && !perception.is_walled_off(bodies, row, registry.row(evidence.target()));
}

bool is_blocked_by_shield(const Bodies& bodies, Row row, const Evidence& evidence, const Shield& shield) {
  const Vec3 here = bodies.positions[row];
  const Vec3 at = bodies.positions[shield.holder];
  const bool is_near = distance_xz(here, at) <= distance_xz(here, evidence.at()) + shield.width + kTiny;
  return is_near && std::abs(at.y - here.y) < bodies.rows[row].params.height &&
         room_between(segment(here, evidence.at()), {flat(at), half_extent_of(bodies, shield)}) <= kTiny;
}

void stop_for_capture(const UnitContext& ctx, Row row, const UnitAi& unit_ai, Id target) {
  const bool was_after_them = unit_ai.pastime == Pastime::pursuing && unit_ai.subject == target;
  end_pastime(ctx, row, was_after_them ? Outcome::caught : Outcome::cancelled);
}

void call_for_support(const UnitContext& ctx, const UnitAi& unit_ai, const Evidence& evidence) {
  const LeaseTerms terms = {.resource = resource_of(evidence.target(), ResourceKind::reservation),
                            .owner = unit_ai.who,
                            .deadline = ctx.clock.tick + ctx.clock.ticks(unit_ai.conduct.call_interval)};
  if (!ctx.ledger.acquire(terms)) return;
  ctx.ai.support_calls.push_back({unit_ai.who, evidence.target(), evidence.ground()});
  ctx.registry.pending_events.push_back({.kind = EventKind::support_called,
                                         .who = unit_ai.who,
                                         .destination = evidence.ground(),
                                         .target = evidence.target()});
}

bool pursue(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence,
            const Perception& perception, std::span<const Shield> shields) {
  if (ctx.ledger.holder(resource_of(evidence.target(), ResourceKind::control)))
    unit_ai.cooldown_ends = std::max(unit_ai.cooldown_ends, ctx.clock.tick + ctx.clock.ticks(kHeadStart));
  if (ctx.clock.tick < unit_ai.cooldown_ends) return false;
  const auto blocks = [&](const Shield& shield) {
    return is_blocked_by_shield(ctx.bodies, row, evidence, shield);
  };
  if (has_reached(ctx.registry, ctx.bodies, row, unit_ai, evidence, perception) &&
      std::ranges::none_of(shields, blocks)) {
    stun(ctx, row, unit_ai, evidence.target());
    return false;
  }
  chase(ctx, row, unit_ai, evidence, 0);
  return true;
}

void chase(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence, float speed) {
  const bool changes_speed = is_on_ai_move(ctx.registry, ctx.moves, unit_ai) &&
                             move_of(ctx.registry, ctx.moves, unit_ai.who)->speed != speed;
  if (unit_ai.pastime == Pastime::pursuing && unit_ai.subject == evidence.target() && !changes_speed) {
    const float off = distance_xz(ctx.bodies.positions[row], evidence.at());
    const Vec3 target = intercept_point(ctx.bodies, row, evidence);
    if (distance_3d(unit_ai.planned_for, target) >= std::min(unit_ai.conduct.repath_distance, off / 3) &&
        is_on_ai_move(ctx.registry, ctx.moves, unit_ai))
      head_for(ctx, row, unit_ai, target);
    // At close range a pursuer often circles its subject, and would lose sight of it by facing forwards.
    Agent& agent = detach_agent(ctx, row);
    agent.strafes = is_on_ai_move(ctx.registry, ctx.moves, unit_ai) &&
                    off < kStrafeRange * reach_for(ctx.registry, ctx.bodies, row, unit_ai, evidence.target());
    if (agent.strafes) agent.final_facing = direction(offset_xz(ctx.bodies.positions[row], evidence.at()));
    return;
  }
  end_pastime(ctx, row, Outcome::superseded);
  unit_ai.pastime = Pastime::pursuing;
  unit_ai.subject = evidence.target();
  unit_ai.planned_for = evidence.ground();
  // The subject may stand where the pursuer cannot, so any point within reach will do.
  start_ai_move(ctx, row, unit_ai,
                {.purpose = Purpose::pursue,
                 .destination = evidence.ground(),
                 .snap = reach_for(ctx.registry, ctx.bodies, row, unit_ai, evidence.target()),
                 .target = evidence.target(),
                 .patience = std::min(unit_ai.conduct.patience, kMaxPursuitPatience),
                 .speed = speed});
}

void go_to_last_seen(const UnitContext& ctx, Row row, UnitAi& unit_ai) {
  const auto memory = std::ranges::find(unit_ai.memories, unit_ai.subject, &TargetMemory::target);
  // Only at the first failed look since the memory was last renewed.
  if (memory == unit_ai.memories.end() || !is_on_ai_move(ctx.registry, ctx.moves, unit_ai) ||
      unit_ai.until == memory->when)
    return;
  unit_ai.until = memory->when;
  detach_agent(ctx, row).strafes = false;
  head_for(ctx, row, unit_ai, memory->at);
}

bool keep_pursuing(const UnitContext& ctx, Row row, UnitAi& unit_ai) {
  const auto memory = std::ranges::find(unit_ai.memories, unit_ai.subject, &TargetMemory::target);
  const bool in_sight = memory != unit_ai.memories.end() && memory->in_sight;
  if (is_on_ai_move(ctx.registry, ctx.moves, unit_ai)) {
    if (ctx.agents[row].phase != Phase::standing) return true;
    // The pursuer is as near as it can get, and still out of reach.
    end_move(ctx.registry, ctx.moves, ctx.ledger, unit_ai.who,
             in_sight ? Outcome::unreachable : Outcome::target_lost);
    stop(ctx, row);
  }
  if (ctx.registry.last_move(unit_ai.who).result != Outcome::target_lost)
    unit_ai.cooldown_ends = ctx.clock.tick + ctx.clock.ticks(kFailureCooldown);
  return false;
}

}  // namespace maniple
