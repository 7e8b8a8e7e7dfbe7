#include "formations/lifecycle.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "formations/advance.hpp"
#include "formations/escape_lanes.hpp"
#include "formations/members.hpp"
#include "formations/pattern_choice.hpp"
#include "formations/setup.hpp"
#include "formations/slot_reassignment.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/reservations.hpp"

namespace maniple {
namespace {

constexpr float kUsualSubject = 0.35F;  // m, the radius that is left room for when there is no subject
constexpr std::size_t kLeastWave = 2;
constexpr std::size_t kMostWaves = 6;
constexpr float kWaveTakes = 4;         // s at the most
constexpr float kStagingTakes = 0.5F;   // of the timeout, at the most
constexpr float kGivesUpOnTheGone = 4;  // s for which a called formation stands round nobody

/// When those before them are in place, a few more walk in from the outer ring, from all round it at once.
void call_wave(Formation& formation, const Clock& clock) {
  std::vector<FormationSlot>& posts = formation.slots;
  if (std::ranges::none_of(posts, &FormationSlot::stages)) return;
  const bool is_first = formation.last_wave <= formation.since;
  const float waited = clock.seconds_since(std::max(formation.last_wave, formation.since));
  const bool are_in_place =
      std::ranges::all_of(posts, [](const FormationSlot& post) { return !post.who || post.settled > 0; });
  if (!are_in_place && waited < (is_first ? kStagingTakes * formation.timeout : kWaveTakes)) return;

  const std::size_t wave = std::max(kLeastWave, (posts.size() + kMostWaves - 1) / kMostWaves);
  const std::size_t waves = (posts.size() + wave - 1) / wave;
  std::vector<std::size_t> order;
  for (std::size_t post = 0; post < posts.size(); ++post) {
    if (posts[post].stages) order.push_back(post);
  }
  std::ranges::sort(order, {}, [&](std::size_t post) { return std::pair(post % waves, post); });
  order.resize(std::min(order.size(), wave));
  for (const std::size_t post : order) posts[post].stages = false;
  formation.last_wave = clock.tick;
}

/// Where an advance has ended, it assembles again.
std::optional<Dismissal> stand_again(Formation& formation, const FormationContext& ctx) {
  if (!formation.path.empty()) report(ctx.registry, formation, EventKind::formation_halted);
  formation.path.clear();
  formation.state = FormationState::assembling;
  formation.since = ctx.clock.tick;
  formation.survey.is_current = false;
  formation.reassignments = 0;
  formation.open_way = formation.wanted_way = first_way(formation.escape);
  std::vector<Row> rows;
  for (FormationSlot& post : formation.slots) {
    post.is_sent = false;
    if (post.who) rows.push_back(ctx.registry.row(post.who));
  }
  const std::optional<Row> widest = widest_member(ctx.registry, ctx.bodies, formation);
  if (!widest) return Dismissal::unit_lost;
  return find_room(formation, ctx.bodies.surface(*widest), rows, ctx);
}

std::optional<Dismissal> command(Formation& formation, const FormationContext& ctx) {
  const float lasted = ctx.clock.seconds_since(formation.since);
  if (formation.subject && !ctx.registry.find_row(formation.subject)) return Dismissal::subject_gone;
  if (formation.state == FormationState::assembling) {
    if (lasted >= formation.timeout) return Dismissal::timed_out;
    if (formation.caller && ctx.clock.tick < ctx.ai.grace_ends) return Dismissal::grace;
    call_wave(formation, ctx.clock);
  } else if (formation.state == FormationState::established) {
    const bool is_in_vain = formation.caller && formation.containment.opening == Opening::subject_away &&
                            has_subject_left(ctx.registry, ctx.bodies, formation) &&
                            lasted >= kGivesUpOnTheGone;
    if (is_in_vain || (formation.hold > 0 && ctx.clock.tick >= formation.expires)) return Dismissal::expired;
    if (!update_escape_lanes(formation, ctx)) return Dismissal::degraded;
  }
  if (!update_members(formation, ctx)) return Dismissal::unit_lost;
  if (formation.state != FormationState::advancing) reassign_slots(formation, ctx);
  if (formation.state == FormationState::advancing && !advance(formation, ctx))
    return stand_again(formation, ctx);
  return std::nullopt;
}

void answer_call(std::vector<Formation>& formations, const SupportCall& call, const FormationContext& ctx) {
  const std::optional<Row> caller = ctx.registry.find_row(call.who);
  const UnitAi* unit_ai = caller ? ai_of(ctx.agents, ctx.ai, *caller) : nullptr;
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
                       .facing = raised(direction(between(call.at, ctx.bodies.positions[*caller]), {1, 0})),
                       .among = {live(unit_ai->zone), live(unit_ai->group)},
                       .hold = conduct.support_time,
                       .support = {.at = conduct.support_custodian, .gate = conduct.support_gate}};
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
                .subject_radius = subject ? ctx.bodies.rows[*subject].params.radius : kUsualSubject,
                .centre = def.at.value_or(Vec3{}),
                .facing = direction(flat(def.facing)),
                .since = ctx.clock.tick,
                .open_way = first_way(def.escape),
                .wanted_way = first_way(def.escape)});
  std::optional<Dismissal> fault;
  FormDef chosen = def;
  for (const Pattern pattern :
       patterns_to_try(def, ctx.pattern_history, chance(ctx.ai.seed, id.index, ctx.clock.tick))) {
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
    if (const std::optional<Dismissal> why = command(formations[next], ctx)) {
      end_formation(formations, ctx, formations[next].id, *why);
    } else {
      update_shields(ctx, formations[next++]);
    }
  }
}

void measure_formations(std::vector<Formation>& formations, ContainmentSolver& warden,
                        const FormationContext& ctx) {
  warden.prune(formations);
  for (Formation& formation : formations) {
    count_settling(ctx.registry, ctx.bodies, ctx.ledger, formation);
    const auto is_ready = [&](const FormationSlot& post) {
      return !post.required || (!post.stages && has_settled(ctx, post));
    };
    if (formation.state == FormationState::assembling && std::ranges::all_of(formation.slots, is_ready)) {
      formation.state = FormationState::established;
      formation.since = ctx.clock.tick + 1;
      formation.escape_at = formation.since + ctx.clock.ticks(formation.escape_time);
      formation.expires = formation.since + ctx.clock.ticks(formation.hold);
      if (formation.is_cinematic) ctx.pattern_history = {true, formation.pattern};
      formation.has_verdict = false;
      formation.reassignments = 0;
      report(ctx.registry, formation, EventKind::formation_established);
    }
    update_shields(ctx, formation);
    warden.update(formation, ctx);
  }
}

}  // namespace maniple
