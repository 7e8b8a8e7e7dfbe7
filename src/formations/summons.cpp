#include "formations/summons.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "formations/advance.hpp"
#include "formations/cinematic.hpp"
#include "formations/lanes.hpp"
#include "formations/members.hpp"
#include "formations/muster.hpp"
#include "formations/relay.hpp"
#include "units/mind/minds.hpp"
#include "units/reservations.hpp"

namespace maniple {
namespace {

constexpr float kUsualSubject = 0.35F;  // m, the radius that is left room for when there is no subject
constexpr std::size_t kLeastWave = 2;
constexpr std::size_t kMostWaves = 6;
constexpr float kWaveTakes = 4;         // s at the most
constexpr float kStagingTakes = 0.5F;   // of the timeout, at the most
constexpr float kGivesUpOnTheGone = 4;  // s for which a called formation stands round nobody

/// When those before them are in place, a few more walk in from the outer ring, from all round it at once.
void call_wave(Formation& formation, const Units& units) {
  std::vector<Post>& posts = formation.posts;
  if (std::ranges::none_of(posts, &Post::stages)) return;
  const bool is_first = formation.last_wave <= formation.since;
  const float waited = units.clock.seconds_since(std::max(formation.last_wave, formation.since));
  const bool are_in_place =
      std::ranges::all_of(posts, [](const Post& post) { return !post.who || post.settled > 0; });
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
  formation.last_wave = units.clock.tick;
}

/// Where an advance has ended, it assembles again.
std::optional<Dismissal> stand_again(Formation& formation, const Field& field) {
  if (!formation.course.empty()) report(field.units, formation, EventKind::formation_halted);
  formation.course.clear();
  formation.state = FormationState::assembling;
  formation.since = field.units.clock.tick;
  formation.surroundings.is_current = false;
  formation.relays = 0;
  formation.open_way = formation.wanted_way = first_way(formation.escape);
  std::vector<Row> rows;
  for (Post& post : formation.posts) {
    post.is_sent = false;
    if (post.who) rows.push_back(field.units.row(post.who));
  }
  const std::optional<Row> widest = widest_member(field.units, formation);
  if (!widest) return Dismissal::unit_lost;
  return find_room(formation, field.units.bodies.surface(*widest), rows, field);
}

std::optional<Dismissal> command(Formation& formation, const Field& field) {
  Units& units = field.units;
  const float lasted = units.clock.seconds_since(formation.since);
  if (formation.subject && !units.find_row(formation.subject)) return Dismissal::subject_gone;
  if (formation.state == FormationState::assembling) {
    if (lasted >= formation.timeout) return Dismissal::timed_out;
    if (formation.caller && units.clock.tick < units.grace_ends) return Dismissal::grace;
    call_wave(formation, units);
  } else if (formation.state == FormationState::established) {
    const bool is_in_vain = formation.caller && formation.containment.opening == Opening::subject_away &&
                            has_been_left(units, formation) && lasted >= kGivesUpOnTheGone;
    if (is_in_vain || (formation.hold > 0 && units.clock.tick >= formation.expires))
      return Dismissal::expired;
    if (!work_lanes(formation, units)) return Dismissal::degraded;
  }
  if (!marshal(formation, field)) return Dismissal::unit_lost;
  if (formation.state != FormationState::advancing) relay(formation, field);
  if (formation.state == FormationState::advancing && !advance(formation, field))
    return stand_again(formation, field);
  return std::nullopt;
}

void answer_call(std::vector<Formation>& formations, const SupportCall& call, const Field& field) {
  const Units& units = field.units;
  const std::optional<Row> caller = units.find_row(call.who);
  const Mind* mind = caller ? mind_of(units, *caller) : nullptr;
  const bool is_answered =
      std::ranges::find(formations, call.target, &Formation::subject) != formations.end();
  if (mind == nullptr || !units.find_row(call.target) || is_answered || mind->conduct.support_time == 0)
    return;
  const Conduct& conduct = mind->conduct;
  const auto live = [&](Id id) { return units.registry.entities.contains(id) ? id : Id{}; };
  const FormDef def = {.pattern = conduct.support_pattern,
                       .around = call.target,
                       .at = call.at,
                       .count = conduct.support_count,
                       .radius = conduct.support_radius,
                       .facing = raised(direction(between(call.at, units.bodies.positions[*caller]), {1, 0})),
                       .among = {live(mind->zone), live(mind->group)},
                       .hold = conduct.support_time,
                       .support = {.at = conduct.support_custodian, .gate = conduct.support_gate}};
  summon(formations, def, call.who, field);
}

}  // namespace

Id summon(std::vector<Formation>& formations, const FormDef& def, Id caller, const Field& field) {
  Units& units = field.units;
  const std::optional<Row> subject = units.find_row(def.around);
  const Id id = units.registry.enter(Kind::formation, units.registry.groups, {});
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
                .subject_radius = subject ? units.bodies.rows[*subject].profile.radius : kUsualSubject,
                .centre = def.at.value_or(Vec3{}),
                .facing = direction(flat(def.facing)),
                .since = units.clock.tick,
                .open_way = first_way(def.escape),
                .wanted_way = first_way(def.escape)});
  std::optional<Dismissal> fault;
  FormDef chosen = def;
  for (const Pattern pattern :
       patterns_to_try(def, field.repertoire, chance(units.seed, id.index, units.clock.tick))) {
    formation.pattern = chosen.pattern = pattern;
    formation.posts.clear();
    fault = muster(formation, chosen, field);
    if (!fault) return id;
  }
  dismiss(formations, units, id, fault.value_or(Dismissal::too_few));
  return id;
}

void dismiss(std::vector<Formation>& formations, Units& units, Id id, Dismissal why) {
  const auto formation = std::ranges::find(formations, id, &Formation::id);
  release_all(units, *units.registry.find(units.registry.groups, id));
  report(units, *formation,
         why < Dismissal::too_few ? EventKind::formation_released : EventKind::formation_failed)
      .dismissal = why;
  units.registry.strike_off(units.registry.groups, id);
  formations.erase(formation);
}

void command_formations(std::vector<Formation>& formations, const Field& field) {
  Units& units = field.units;
  for (const SupportCall& call : units.support_calls) answer_call(formations, call, field);
  units.support_calls.clear();
  for (std::size_t next = 0; next < formations.size();) {
    if (const std::optional<Dismissal> why = command(formations[next], field)) {
      dismiss(formations, units, formations[next].id, *why);
    } else {
      brace(units, formations[next++]);
    }
  }
}

void judge_formations(std::vector<Formation>& formations, Warden& warden, const Field& field) {
  Units& units = field.units;
  warden.forget_all_but(formations);
  for (Formation& formation : formations) {
    count_settling(units, formation);
    const auto is_ready = [&](const Post& post) {
      return !post.required || (!post.stages && has_settled(units, post));
    };
    if (formation.state == FormationState::assembling && std::ranges::all_of(formation.posts, is_ready)) {
      formation.state = FormationState::established;
      formation.since = units.clock.tick + 1;
      formation.escape_at = formation.since + units.clock.ticks(formation.escape_time);
      formation.expires = formation.since + units.clock.ticks(formation.hold);
      if (formation.is_cinematic) field.repertoire = {true, formation.pattern};
      formation.has_verdict = false;
      formation.relays = 0;
      report(units, formation, EventKind::formation_established);
    }
    brace(units, formation);
    warden.judge(formation, field);
  }
}

}  // namespace maniple
