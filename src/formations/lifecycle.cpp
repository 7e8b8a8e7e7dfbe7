#include "formations/lifecycle.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "formations/escape_lanes.hpp"
#include "formations/members.hpp"
#include "formations/moving_formation.hpp"
#include "formations/pattern_choice.hpp"
#include "formations/setup.hpp"
#include "formations/slot_reassignment.hpp"
#include "formations/tracking.hpp"
#include "formations/wall_survey.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/reservations.hpp"
#include "units/off_mesh/readiness.hpp"

namespace maniple {
namespace {

constexpr float kDefaultSubjectRadius = 0.35F;  // m, assumed when there is no subject
constexpr std::size_t kMinWaveSize = 2;
constexpr std::size_t kMaxWaves = 6;
constexpr float kMaxWaveTime = 4;         // s
constexpr float kMaxStagingShare = 0.5F;  // of the timeout
constexpr float kAbandonTime = 4;         // s before a called formation may give up on a subject that left
constexpr float kBesideSlot = 4;          // m
constexpr float kJostlingTime = 6;        // s
constexpr float kJostlingWalk = 2;        // m for each unit, whose time is allowed besides
constexpr float kSurveyDelay = 0.3F;      // s that are left to planning the units' paths

/// Once the earlier units are in place, calls a few more in from the outer ring, from all sides at once.
void call_wave(Formation& formation, const Clock& clock) {
  std::vector<FormationSlot>& slots = formation.slots;
  if (std::ranges::none_of(slots, &FormationSlot::is_staging)) return;
  const bool is_first = formation.last_wave <= formation.since;
  const float waited = clock.seconds_since(std::max(formation.last_wave, formation.since));
  const bool are_in_place =
      std::ranges::all_of(slots, [](const FormationSlot& slot) { return !slot.who || slot.settled > 0; });
  if (!are_in_place && waited < (is_first ? kMaxStagingShare * formation.timeout : kMaxWaveTime)) return;

  const std::size_t wave = std::max(kMinWaveSize, (slots.size() + kMaxWaves - 1) / kMaxWaves);
  const std::size_t waves = (slots.size() + wave - 1) / wave;
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (slots[i].is_staging) order.push_back(i);
  }
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(i % waves, i); });
  order.resize(std::min(order.size(), wave));
  for (const std::size_t i : order) slots[i].is_staging = false;
  formation.last_wave = clock.tick;
}

/// Whether the units of a cage in a cramped place have long been beside their slots, and only jostle.
bool is_jammed(Formation& formation, const FormationContext& ctx) {
  const auto is_coming = [&](const FormationSlot& slot) {
    return slot.required &&
           (slot.is_staging || !slot.is_sent || !is_near_slot(ctx, formation, slot, kBesideSlot) ||
            is_pinned(ctx.bodies.rows[ctx.registry.row(slot.who)]));
  };
  if (formation.fit == Fit::pattern || formation.sealing_gap == 0 ||
      std::ranges::any_of(formation.slots, is_coming))
    formation.progress_tick = ctx.clock.tick;
  const float walk = kJostlingWalk * static_cast<float>(formation.slots.size());
  return ctx.clock.seconds_since(formation.progress_tick) > kJostlingTime + walk / formation.widest.speed;
}

/// Makes a formation assemble again where its advance has ended.
std::optional<Dismissal> reassemble(Formation& formation, const FormationContext& ctx) {
  if (!formation.path.empty()) report(ctx.registry, formation, EventKind::formation_halted);
  formation.path.clear();
  formation.state = FormationState::assembling;
  formation.since = ctx.clock.tick;
  formation.survey.restart();
  formation.reassignments = 0;
  formation.open_way = formation.wanted_way = initial_lane(formation.escape);
  std::vector<Row> rows;
  for (FormationSlot& slot : formation.slots) {
    slot.is_sent = false;
    if (slot.who) rows.push_back(ctx.registry.row(slot.who));
  }
  const std::optional<Row> widest = widest_member(ctx.registry, ctx.bodies, formation);
  if (!widest) return Dismissal::unit_lost;
  return place_slots_and_lanes(formation, ctx.bodies.surface(*widest), rows, ctx);
}

bool has_expired(const Formation& formation, const FormationContext& ctx) {
  const bool is_abandoned = formation.caller && formation.containment.opening == Opening::subject_away &&
                            has_subject_left(ctx.registry, ctx.bodies, formation) &&
                            ctx.clock.seconds_since(formation.since) >= kAbandonTime;
  return is_abandoned || (formation.hold > 0 && ctx.clock.tick >= formation.expires);
}

std::optional<Dismissal> update_formation(Formation& formation, const FormationContext& ctx) {
  if (formation.subject && !ctx.registry.find_row(formation.subject)) return Dismissal::subject_gone;
  if (is_gathering(formation)) {
    if (ctx.clock.seconds_since(formation.since) >= formation.timeout) return Dismissal::timed_out;
    if (formation.caller && ctx.clock.tick < ctx.ai.grace_ends) return Dismissal::grace;
    if (const std::optional<Dismissal> why =
            formation.chase.is_on ? update_tracking(formation, ctx) : std::nullopt)
      return why;
    if (is_chasing(formation)) return std::nullopt;
    if (is_jammed(formation, ctx)) return Dismissal::no_room;
    call_wave(formation, ctx.clock);
  } else if (formation.state == FormationState::established) {
    if (has_expired(formation, ctx)) return Dismissal::expired;
    if (!update_escape_lanes(formation, ctx)) return Dismissal::degraded;
  }
  if (!update_members(formation, ctx)) return Dismissal::unit_lost;
  if (formation.state != FormationState::advancing) reassign_slots(formation, ctx);
  if (formation.state == FormationState::advancing && !advance(formation, ctx))
    return reassemble(formation, ctx);
  return std::nullopt;
}

void answer_call(std::vector<Formation>& formations, const SupportCall& call, const FormationContext& ctx) {
  const std::optional<Row> caller = ctx.registry.find_row(call.who);
  if (!caller) return;
  const UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, *caller);
  const bool is_answered =
      std::ranges::find(formations, call.target, &Formation::subject) != formations.end();
  if (unit_ai == nullptr || !ctx.registry.find_row(call.target) || is_answered ||
      unit_ai->conduct.support_time == 0)
    return;
  const Conduct& conduct = unit_ai->conduct;
  const auto live = [&](Id id) { return ctx.registry.entities.contains(id) ? id : Id{}; };
  const FormDef def = {.pattern = conduct.support_pattern,
                       .around = call.target,
                       .at = call.at,
                       .count = conduct.support_count,
                       .radius = conduct.support_radius,
                       .facing = with_y(direction(offset_xz(call.at, ctx.bodies.positions[*caller]), {1, 0})),
                       .among = {live(unit_ai->zone), live(unit_ai->group)},
                       .hold = conduct.support_time,
                       .support = {.at = conduct.support_custodian, .gate = conduct.support_gate},
                       .track = conduct.support_track};
  start_formation(formations, def, call.who, ctx);
}

}  // namespace

Id start_formation(std::vector<Formation>& formations, const FormDef& def, Id caller,
                   const FormationContext& ctx) {
  const std::optional<Row> subject = ctx.registry.find_row(def.around);
  const Id id = ctx.registry.add(Kind::formation, ctx.registry.groups, {});
  Formation& formation = formations.emplace_back(
      Formation{.id = id,
                .pattern = def.pattern,
                .purpose = def.purpose,
                .assembly = def.assembly,
                .escape = def.escape,
                .escape_time = def.escape_time,
                .timeout = def.timeout,
                .hold = def.hold,
                .jump = def.jump,
                .among = def.among,
                .support = def.support,
                .is_cinematic = def.pattern == Pattern::cinematic,
                .subject = def.around,
                .caller = caller,
                .subject_radius = subject ? ctx.bodies.rows[*subject].params.radius : kDefaultSubjectRadius,
                .centre = def.at.value_or(Vec3{}),
                .facing = direction(flat(def.facing)),
                .since = ctx.clock.tick,
                .open_way = initial_lane(def.escape),
                .wanted_way = initial_lane(def.escape)});
  if (def.track && subject) {
    // The subject would only walk out by a lane, so that opens once the formation is established.
    formation.open_way = Way::none;
    // A caller knows only where it saw the subject.
    if (!caller) formation.centre = path_start(ctx.bodies, ctx.agents, *subject);
    formation.chase = {.is_on = true,
                       .subject_at = formation.centre,
                       .seen = ctx.clock.tick,
                       .lingers_since = ctx.clock.tick};
  }
  std::optional<Dismissal> fault;
  FormDef chosen = def;
  for (const Pattern pattern :
       patterns_to_try(def, ctx.pattern_history, random01(ctx.ai.seed, id.index, ctx.clock.tick))) {
    formation.pattern = chosen.pattern = pattern;
    formation.slots.clear();
    fault = set_up_formation(formation, chosen, ctx);
    if (!fault) return id;
  }
  end_formation(formations, ctx, id, fault.value_or(Dismissal::too_few));
  return id;
}

void end_formation(std::vector<Formation>& formations, const UnitContext& ctx, Id id, Dismissal why) {
  const auto formation = std::ranges::find(formations, id, &Formation::id);
  release_all(ctx, *ctx.registry.find(ctx.registry.groups, id));
  report(ctx.registry, *formation,
         why < Dismissal::too_few ? EventKind::formation_released : EventKind::formation_failed)
      .dismissal = why;
  ctx.registry.remove(ctx.registry.groups, id);
  formations.erase(formation);
}

void update_formations(std::vector<Formation>& formations, const FormationContext& ctx) {
  for (const SupportCall& call : ctx.ai.support_calls) answer_call(formations, call, ctx);
  ctx.ai.support_calls.clear();
  for (std::size_t next = 0; next < formations.size();) {
    if (const std::optional<Dismissal> why = update_formation(formations[next], ctx)) {
      end_formation(formations, ctx, formations[next].id, *why);
    } else {
      update_shields(ctx, formations[next++]);
    }
  }
}

void measure_formations(std::vector<Formation>& formations, ContainmentSolver& containment,
                        const FormationContext& ctx) {
  containment.prune(ctx.registry);
  for (Formation& formation : formations) {
    count_settling(ctx.registry, ctx.bodies, ctx.ledger, formation);
    const auto is_ready = [&](const FormationSlot& slot) {
      return !slot.required || (!slot.is_staging && has_settled(ctx, slot));
    };
    if (formation.state == FormationState::assembling && std::ranges::all_of(formation.slots, is_ready)) {
      formation.state = FormationState::established;
      formation.since = ctx.clock.tick + 1;
      formation.escape_at = formation.since + ctx.clock.ticks(formation.escape_time);
      formation.expires = formation.since + ctx.clock.ticks(formation.hold);
      if (formation.is_cinematic) ctx.pattern_history = {true, formation.pattern};
      formation.has_verdict = false;
      formation.chase = {};
      formation.reassignments = 0;
      report(ctx.registry, formation, EventKind::formation_established);
    }
    if (const std::optional<Row> subject = ctx.registry.find_row(formation.subject);
        subject && formation.state == FormationState::assembling && !formation.survey.is_current &&
        ctx.clock.seconds_since(formation.since) >= kSurveyDelay)
      advance_survey(formation, *subject, ctx);
    update_shields(ctx, formation);
    containment.update(formation, ctx);
  }
}

}  // namespace maniple
