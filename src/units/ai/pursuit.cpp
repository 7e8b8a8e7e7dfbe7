#include "units/ai/pursuit.hpp"

#include <algorithm>
#include <utility>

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
constexpr float kLingerTime = 1;  // s at the nearest place before a pursuit fails, in case the subject moves
constexpr float kRetryShift = 0.25F;  // m beyond the repath distance, within which the last aim was
constexpr float kLowestLedge = 0.1F;  // m
constexpr float kWaitingGap = 1;      // m beyond its reach, which leaves a released player a way out
constexpr float kWaitingRanks = 2;    // widths of a body behind that, within which it stands its ground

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
  unit_ai.last_moved = ctx.clock.tick;
  if (std::exchange(unit_ai.waits_for_subject, false))
    unplan(ctx.registry, *move_of(ctx.registry, ctx.moves, unit_ai.who));
  redirect_ai_move(ctx, row, unit_ai, point);
}

/// Whether a straight walk leads to the unit's nearest place to the player.
bool has_floor_between(const Bodies& bodies, Row row, const Evidence& evidence, float reach) {
  const Surface& surface = bodies.surface(row);
  const Place from = surface.locate(bodies.positions[row], bodies.rows[row].params.radius);
  const Place beside = surface.locate(evidence.ground(), reach);
  return from.found == Answer::yes && beside.found == Answer::yes &&
         surface.trace(from.at, beside.at).clear == Answer::yes;
}

bool is_locked(const Ledger& ledger, Id player) {
  return static_cast<bool>(ledger.holder(resource_of(player, ResourceKind::control)));
}

float waiting_distance(const UnitView& ctx, Row row, const UnitAi& unit_ai, const Evidence& evidence) {
  return reach_for(ctx.registry, ctx.bodies, row, unit_ai, evidence.target()) + kWaitingGap;
}

/// Whether a unit that began to brake now would stop where pursuers wait, or nearer.
bool is_near_enough_to_wait(const UnitView& ctx, Row row, const UnitAi& unit_ai, const Evidence& evidence) {
  const Vec2 velocity = flat(ctx.bodies.velocities[row]);
  const float closing = dot(velocity, direction(offset_xz(ctx.bodies.positions[row], evidence.at())));
  // A body loses speed before it moves, which takes a substep off the time.
  const float seconds =
      length(velocity) / acceleration(ctx.bodies.rows[row].params) - ctx.clock.substep_length;
  const float braking = std::max(closing, 0.0F) * std::max(seconds, 0.0F) / 2;
  return distance_3d(ctx.bodies.positions[row], evidence.at()) <=
         waiting_distance(ctx, row, unit_ai, evidence) + braking;
}

/// Stops a pursuer, and leaves its move open.
void start_waiting(const UnitContext& ctx, Row row, UnitAi& unit_ai) {
  if (!is_on_ai_move(ctx.registry, ctx.moves, unit_ai) || std::exchange(unit_ai.waits_for_subject, true))
    return;
  // With these, no stage of a step looks for a goal for the move.
  Move& move = *move_of(ctx.registry, ctx.moves, unit_ai.who);
  move.reach = GoalReach::whole;
  move.planned = true;
  stop(ctx, row);
}

/// Whether a Pacifier sets out for a player whom another holds stunned. Any other lock may be a cutscene.
bool joins_in(const UnitView& ctx, Row row, const UnitAi& unit_ai, const Evidence& evidence) {
  return unit_ai.stunned != evidence.target() && is_stunned(ctx, evidence.target()) &&
         may_chase(ctx, unit_ai, evidence) && !is_near_enough_to_wait(ctx, row, unit_ai, evidence);
}

}  // namespace

float reach_for(const Registry& registry, const Bodies& bodies, Row row, const UnitAi& unit_ai, Id target) {
  return bodies.rows[row].params.radius + bodies.rows[registry.row(target)].params.radius +
         unit_ai.conduct.stun_reach;
}

bool has_reached(const UnitView& ctx, Row row, const UnitAi& unit_ai, const Evidence& evidence,
                 const Perception& perception, float slack) {
  const Body& body = ctx.bodies.rows[row];
  const Vec3 here = ctx.bodies.positions[row];
  const float reach = reach_for(ctx.registry, ctx.bodies, row, unit_ai, evidence.target()) + slack;
  const float rise = evidence.at().y - here.y;
  if (body.readiness != Readiness::ready || distance_xz(here, evidence.at()) > reach ||
      rise > body.params.height || -rise > body.params.height / 2)
    return false;
  const bool is_on_ledge = evidence.ground().y - here.y > std::max(body.params.step / 2, kLowestLedge);
  // The point nearest to a thinner player may be on this side of a wall that the player is behind.
  return (is_on_ledge || has_floor_between(ctx.bodies, row, evidence, reach)) &&
         !perception.is_walled_off(ctx, row, ctx.registry.row(evidence.target()));
}

bool is_pursuing(const UnitAi& unit_ai, Id player) {
  return unit_ai.pastime == Pastime::pursuing && unit_ai.subject == player;
}

bool may_chase(const UnitView& ctx, const UnitAi& unit_ai, const Evidence& evidence) {
  return ctx.clock.tick >= unit_ai.retry_at || unit_ai.pastime == Pastime::pursuing ||
         (ctx.registry.last_move(unit_ai.who).result == Outcome::unreachable &&
          distance_xz(unit_ai.planned_for, evidence.ground()) >
              unit_ai.conduct.repath_distance + kRetryShift);
}

bool is_blocked_by_shield(const Bodies& bodies, Row row, const Evidence& evidence, const Shield& shield) {
  const Vec3 here = bodies.positions[row];
  const Vec3 at = bodies.positions[shield.holder];
  const bool is_near = distance_xz(here, at) <= distance_xz(here, evidence.at()) + shield.width + kTiny;
  return is_near && std::abs(at.y - here.y) < bodies.rows[row].params.height &&
         room_between(segment(here, evidence.at()), {flat(at), half_extent_of(bodies, shield)}) <= kTiny;
}

void stop_for_capture(const UnitContext& ctx, Row row, const UnitAi& unit_ai, Id target) {
  end_pastime(ctx, row, is_pursuing(unit_ai, target) ? Outcome::caught : Outcome::cancelled);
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
  if (is_locked(ctx.ledger, evidence.target()))
    unit_ai.cooldown_ends = std::max(unit_ai.cooldown_ends, ctx.clock.tick + ctx.clock.ticks(kHeadStart));
  if (ctx.clock.tick < unit_ai.cooldown_ends) {
    const bool closes_in = is_pursuing(unit_ai, evidence.target()) || joins_in(ctx, row, unit_ai, evidence);
    if (closes_in) close_in(ctx, row, unit_ai, evidence);
    return closes_in;
  }
  const auto blocks = [&](const Shield& shield) {
    return is_blocked_by_shield(ctx.bodies, row, evidence, shield);
  };
  if (has_reached(ctx, row, unit_ai, evidence, perception) && std::ranges::none_of(shields, blocks)) {
    stun(ctx, row, unit_ai, evidence.target());
    return false;
  }
  if (!may_chase(ctx, unit_ai, evidence)) return false;
  chase(ctx, row, unit_ai, evidence, 0);
  return true;
}

void close_in(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence) {
  // In a head start, a pursuer stays where it is.
  if (!unit_ai.waits_for_subject && is_locked(ctx.ledger, evidence.target()) &&
      !is_near_enough_to_wait(ctx, row, unit_ai, evidence)) {
    chase(ctx, row, unit_ai, evidence, 0);
    return;
  }
  start_waiting(ctx, row, unit_ai);
  // Those who come later wait behind, rather than shove this one onto the player. One that is further back
  // makes way for them, or they would all stand in a file.
  const float ranks = kWaitingRanks * 2 * ctx.bodies.rows[row].params.radius;
  if (const std::optional<Row> pusher = ctx.registry.find_row(ctx.bodies.rows[row].push.by);
      pusher && distance_3d(ctx.bodies.positions[row], evidence.at()) <
                    waiting_distance(ctx, row, unit_ai, evidence) + ranks) {
    UnitAi* other = ai_of(ctx.agents, ctx.ai, *pusher);
    if (other != nullptr && is_pursuing(*other, evidence.target()) &&
        other->conduct.role == unit_ai.conduct.role)
      start_waiting(ctx, *pusher, *other);
  }
  turn_to(ctx, row, direction(offset_xz(ctx.bodies.positions[row], evidence.at())));
}

void chase(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence, float speed) {
  const bool changes_speed = is_on_ai_move(ctx.registry, ctx.moves, unit_ai) &&
                             move_of(ctx.registry, ctx.moves, unit_ai.who)->speed != speed;
  if (is_pursuing(unit_ai, evidence.target()) && !changes_speed) {
    const float off = distance_xz(ctx.bodies.positions[row], evidence.at());
    const Vec3 target = intercept_point(ctx.bodies, row, evidence);
    const bool has_moved =
        distance_3d(unit_ai.planned_for, target) >= std::min(unit_ai.conduct.repath_distance, off / 3);
    if ((has_moved || unit_ai.waits_for_subject) && is_on_ai_move(ctx.registry, ctx.moves, unit_ai))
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
  unit_ai.last_moved = ctx.clock.tick;
  // The subject may stand where the pursuer cannot, so any point within reach will do.
  start_ai_move(ctx, row, unit_ai,
                {.purpose = Purpose::pursue,
                 .destination = evidence.ground(),
                 .snap = reach_for(ctx.registry, ctx.bodies, row, unit_ai, evidence.target()),
                 .target = evidence.target(),
                 .patience = std::min(unit_ai.conduct.patience, kMaxPursuitPatience),
                 .speed = speed,
                 .is_partial = true});
}

void go_to_last_seen(const UnitContext& ctx, Row row, UnitAi& unit_ai) {
  const auto memory = std::ranges::find(unit_ai.memories, unit_ai.subject, &TargetMemory::target);
  if (memory == unit_ai.memories.end() || !is_on_ai_move(ctx.registry, ctx.moves, unit_ai)) return;
  // Only once a head start is over, or else at the first failed look since the memory was last renewed.
  if (unit_ai.waits_for_subject ? ctx.clock.tick < unit_ai.cooldown_ends : unit_ai.until == memory->when)
    return;
  unit_ai.until = memory->when;
  detach_agent(ctx, row).strafes = false;
  head_for(ctx, row, unit_ai, memory->at);
}

bool keep_pursuing(const UnitContext& ctx, Row row, UnitAi& unit_ai) {
  const bool in_sight = has_in_sight(unit_ai, unit_ai.subject);
  if (is_on_ai_move(ctx.registry, ctx.moves, unit_ai)) {
    const GoalReach reach = move_of(ctx.registry, ctx.moves, unit_ai.who)->reach;
    if (ctx.agents[row].phase != Phase::standing || reach == GoalReach::failed || unit_ai.waits_for_subject) {
      unit_ai.last_moved = ctx.clock.tick;
      return true;
    }
    // The pursuer is as near as it can get, and still out of reach.
    const bool has_lost = !in_sight && reach == GoalReach::whole;
    if (!has_lost && ctx.clock.seconds_since(unit_ai.last_moved) < kLingerTime) {
      turn_to(ctx, row, direction(offset_xz(ctx.bodies.positions[row], unit_ai.planned_for)));
      return true;
    }
    end_move(ctx.registry, ctx.moves, ctx.ledger, unit_ai.who,
             has_lost ? Outcome::target_lost : Outcome::unreachable);
    stop(ctx, row);
  }
  const Outcome result = ctx.registry.last_move(unit_ai.who).result;
  // A door that has hidden the player may open at any moment.
  if (result != Outcome::target_lost && (in_sight || result != Outcome::unreachable))
    unit_ai.retry_at = ctx.clock.tick + ctx.clock.ticks(kFailureCooldown);
  return false;
}

}  // namespace maniple
