#include "units/mind/pursuit.hpp"

#include <algorithm>

#include "crowd/shields.hpp"
#include "geometry/enclosure.hpp"
#include "units/errands.hpp"
#include "units/mind/minds.hpp"
#include "units/moves.hpp"
#include "units/path_requests.hpp"

namespace maniple {
namespace {

constexpr float kLead = 0.4F;      // s of the subject's own walking that a pursuer aims ahead of it
constexpr float kKeepsFacing = 2;  // reaches
constexpr float kLeastLead = 0.1F;
constexpr float kOvertaking = 3;         // times the way in which it could stop from the speed of the flight
constexpr float kRestsAfterFailure = 4;  // s
constexpr float kPatience = 5;           // s, at the most, that a pursuit waits for missing world

void stun(Units& units, Row row, Mind& mind, Id target) {
  seize(units, row, mind, target);
  end_stun(units, mind);
  const Tick ends = units.clock.tick + 1 + units.clock.ticks(mind.conduct.stun_time);
  const LeaseTerms terms = {.resource = resource_of(target, Aspect::control),
                            .owner = mind.who,
                            .access = Access::shared,
                            .deadline = ends};
  mind.stun = units.ledger.acquire(terms).value_or(Id{});
  mind.stunned = target;
  Vec3& velocity = units.bodies.velocities[units.row(target)];
  velocity = {0, velocity.y, 0};
  mind.rests_until = ends + units.clock.ticks(kHeadStart);
  units.registry.pending.push_back({.kind = EventKind::stunned, .who = mind.who, .target = target});
}

/// Ahead of a subject that is moving, as far as a straight walk goes; else the pursuer would only trail it.
Vec3 aim_for(const Units& units, Row row, const Evidence& evidence) {
  const BodyParams& profile = units.bodies.rows[row].profile;
  const Vec2 offset = between(units.bodies.positions[row], evidence.at());
  // A walker slows for its goal. Behind one who flees, that must not begin before it has caught up.
  const float fleeing = std::max(dot(evidence.velocity(), direction(offset)), 0.0F);
  float seconds = std::min(kLead, length(offset) / (2 * profile.speed) + kLeastLead) +
                  kOvertaking * fleeing / acceleration(profile);
  if (fleeing > 0 && units.bodies.rows[row].mover == Mover::host_navigates)
    seconds += kNewGoalAfter * fleeing / length(evidence.velocity());
  const Vec2 lead = evidence.velocity() * seconds;
  const Trace walk = units.bodies.surface(row).trace(evidence.ground(), evidence.ground() + lead);
  return walk.fraction > 0 ? raised(flat(evidence.ground()) + lead * walk.fraction, walk.height)
                           : evidence.ground();
}

void head_for(Units& units, Row row, Mind& mind, Vec3 point) {
  move_of(units, mind.who)->destination = mind.planned_for = point;
  dispatch_own(units, row, mind);
}

}  // namespace

float reach_for(const Units& units, Row row, const Mind& mind, Id target) {
  return units.bodies.rows[row].profile.radius + units.bodies.rows[units.row(target)].profile.radius +
         mind.conduct.stun_reach;
}

bool has_reached(const Units& units, Row row, const Mind& mind, const Evidence& evidence,
                 const Perception& perception, float slack) {
  const Body& body = units.bodies.rows[row];
  const Vec3 here = units.bodies.positions[row];
  const float reach = reach_for(units, row, mind, evidence.target()) + slack;
  if (body.readiness != Readiness::ready || distance(here, evidence.at()) > reach ||
      std::abs(here.y - evidence.at().y) > body.profile.height / 2)
    return false;
  const Surface& surface = units.bodies.surface(row);
  const Place from = surface.locate(here, body.profile.radius);
  const Place beside = surface.locate(evidence.ground(), reach);
  if (from.found != Answer::yes || beside.found != Answer::yes) return false;
  const Trace walk = surface.trace(from.at, beside.at);
  // The place nearest to a slighter player may be on this side of a wall that the player is behind.
  return walk.clear == Answer::yes &&
         !perception.is_walled_off(units.bodies, row, units.row(evidence.target()));
}

bool is_fended_off(const Bodies& bodies, Row row, const Evidence& evidence, const Shield& shield) {
  const Vec3 here = bodies.positions[row];
  const Vec3 at = bodies.positions[shield.holder];
  return std::abs(at.y - here.y) < bodies.rows[row].profile.height &&
         room_between(segment(here, evidence.at()), {flat(at), half_of(bodies, shield)}) <= kTiny;
}

void seize(Units& units, Row row, const Mind& mind, Id target) {
  const bool was_after_them = mind.pastime == Pastime::pursuing && mind.subject == target;
  drop_pastime(units, row, was_after_them ? Outcome::caught : Outcome::cancelled);
}

void call_for_support(Units& units, const Mind& mind, const Evidence& evidence) {
  const LeaseTerms terms = {.resource = resource_of(evidence.target(), Aspect::claim),
                            .owner = mind.who,
                            .deadline = units.clock.tick + units.clock.ticks(mind.conduct.call_interval)};
  if (!units.ledger.acquire(terms)) return;
  units.support_calls.push_back({mind.who, evidence.target(), evidence.ground()});
  units.registry.pending.push_back({.kind = EventKind::support_called,
                                    .who = mind.who,
                                    .destination = evidence.ground(),
                                    .target = evidence.target()});
}

bool pursue(Units& units, Row row, Mind& mind, const Evidence& evidence, const Perception& perception,
            std::span<const Shield> shields) {
  const bool is_held = units.ledger.holder(resource_of(evidence.target(), Aspect::control)).generation != 0;
  if (is_held)
    mind.rests_until = std::max(mind.rests_until, units.clock.tick + units.clock.ticks(kHeadStart));
  if (units.clock.tick < mind.rests_until) return false;
  const auto fends_it_off = [&](const Shield& shield) {
    return is_fended_off(units.bodies, row, evidence, shield);
  };
  if (has_reached(units, row, mind, evidence, perception) && std::ranges::none_of(shields, fends_it_off)) {
    stun(units, row, mind, evidence.target());
    return false;
  }
  chase(units, row, mind, evidence, 0);
  return true;
}

void chase(Units& units, Row row, Mind& mind, const Evidence& evidence, float speed) {
  const bool changes_pace = is_on_own_move(units, mind) && move_of(units, mind.who)->speed != speed;
  if (mind.pastime == Pastime::pursuing && mind.subject == evidence.target() && !changes_pace) {
    const float off = distance(units.bodies.positions[row], evidence.at());
    const Vec3 aim = aim_for(units, row, evidence);
    if (span_of(mind.planned_for, aim) >= std::min(mind.conduct.repath_distance, off / 3) &&
        is_on_own_move(units, mind))
      head_for(units, row, mind, aim);
    // Close to, it goes round its subject as often as towards it, and would keep losing sight of it.
    Walker& walker = own_walker(units, row);
    walker.sidles =
        is_on_own_move(units, mind) && off < kKeepsFacing * reach_for(units, row, mind, evidence.target());
    if (walker.sidles) walker.final_facing = direction(between(units.bodies.positions[row], evidence.at()));
    return;
  }
  drop_pastime(units, row, Outcome::superseded);
  mind.pastime = Pastime::pursuing;
  mind.subject = evidence.target();
  mind.planned_for = evidence.ground();
  // The subject may stand where the pursuer cannot; anywhere within reach of it will do.
  set_out(units, row, mind,
          {.purpose = Purpose::pursue,
           .destination = evidence.ground(),
           .snap = reach_for(units, row, mind, evidence.target()),
           .target = evidence.target(),
           .patience = std::min(mind.conduct.patience, kPatience),
           .speed = speed});
}

void go_to_last_seen(Units& units, Row row, Mind& mind) {
  const auto memory = std::ranges::find(mind.memories, mind.subject, &Memory::target);
  // Only at the first look that fails: the one after that at which the memory was last renewed.
  if (memory == mind.memories.end() || !is_on_own_move(units, mind) || mind.until == memory->when) return;
  mind.until = memory->when;
  own_walker(units, row).sidles = false;
  head_for(units, row, mind, memory->at);
}

bool keep_pursuing(Units& units, Row row, Mind& mind) {
  const auto memory = std::ranges::find(mind.memories, mind.subject, &Memory::target);
  const bool in_sight = memory != mind.memories.end() && memory->in_sight;
  if (is_on_own_move(units, mind)) {
    if (units.walkers[row].phase != Phase::standing) return true;
    // It is as near as it can come, and that is not within reach.
    end_move(units, mind.who, in_sight ? Outcome::unreachable : Outcome::target_lost);
    halt(units, row);
  }
  if (units.registry.last_move(mind.who).result != Outcome::target_lost)
    mind.rests_until = units.clock.tick + units.clock.ticks(kRestsAfterFailure);
  return false;
}

}  // namespace maniple
