#include <fmt/core.h>

#include <algorithm>

#include "scene/check/checks.hpp"
#include "scene/events.hpp"
#include "scene/profile_keys.hpp"
#include "scene/references.hpp"
#include "scene/verbs.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

void check_subject(const Order& order, const Verb& verb, Noun noun, const Values& values) {
  if (!is_among(noun, verb.subject()->nouns)) {
    std::vector<std::string> suited;
    for (const Verb& other : verbs()) {
      const Mention* subject = other.subject();
      if (subject != nullptr && !subject->is_coined && is_among(noun, subject->nouns))
        suited.emplace_back(other.word);
    }
    values.reject(verb.subject()->key,
                  fmt::format("{} is {}, which takes no {} order; use {}", quote(order.who),
                              with_article(noun), quote(verb.word), list(suited, "or")));
  }
  if (noun == Noun::squad) return;
  const auto for_squads = [&](std::string_view key) {
    values.reject(key, fmt::format("{} is for squads, and {} is {}; leave it out", key, quote(order.who),
                                   with_article(noun)));
  };
  if (order.move.formation) for_squads("formation");
  if (order.move.per_row) for_squads("per_row");
}

void check_name(const Order& order, const Verb& verb, const Mention& mention, const std::string& name,
                const Roster& roster, const Values& values) {
  if (mention.is_required && !mention.is_place()) values.named(mention.key, name);
  if (mention.is_coined) return;  // The roster has seen whether it is free.
  const int line = order.lines.of(mention.key);
  if (!mention.is_subject()) {
    roster.require(name, mention.nouns, mention.key, line);
  } else if (const std::optional<Noun> noun = roster.look_up(name, line)) {
    check_subject(order, verb, *noun, values);
  }
}

bool can_fill(const FieldForm& field, const Mention& mention) {
  return (field.is_point() && mention.is_place()) ||
         std::ranges::any_of(field.nouns, [&](Noun noun) { return is_among(noun, mention.nouns); });
}

void check_reference(const std::string& reference, const Mention& mention, const EventForm& form,
                     const Values& values) {
  std::vector<std::string> suited;
  for (const FieldForm& field : form.fields) {
    if (can_fill(field, mention)) suited.push_back(fmt::format("${}", field.key));
  }
  if (std::ranges::find(suited, reference) != suited.end()) return;
  const std::string_view key = std::string_view(reference).substr(1);
  const std::string cause = std::ranges::find(form.fields, key, &FieldForm::key) == form.fields.end()
                                ? fmt::format("{} has no field {}", form.event, quote(key))
                                : fmt::format("in {} that is never {}{}", form.event,
                                              mention.is_place() ? "a point, " : "", any_of(mention.nouns));
  values.reject(mention.key,
                fmt::format("{} cannot be {}, since {}{}", mention.key, quote(reference), cause,
                            suited.empty() ? "; give a name" : suggest_or_list(reference, suited)));
}

void check_conduct(const Order& order, const Scene& scene, const Values& values) {
  const bool changes_nothing = order.profile.empty() && order.keys.empty() && order.conduct == Profile{};
  // After another mistake, what it changes is most likely there but misspelt.
  if (order.verb == "conduct" && changes_nothing && values.is_sound_so_far())
    values.reject("do", "this order changes nothing; give it a profile, or keys such as operation");
  for (const Error& fault : faults_of(order.conduct)) values.accept(fault);
  for (const std::string& key : order.keys) {
    if (std::ranges::find(conduct_keys(), key, &ProfileKey::key) == conduct_keys().end())
      values.reject("keys", fmt::format("keys has {}, which is no key of a unit's conduct", quote(key)));
  }
  if (!order.profile.empty() && find_profile(scene.profiles, order.profile) == nullptr)
    values.reject("profile", unknown_profile(order.profile, scene, values));
}

/// All that does not depend on when it is given. The verb is null if it is wrong.
const Verb* check_values(const Order& order, const Scene& scene, const Offers& offers, const Values& values) {
  values.point(order.lines.has("nearest_to") ? "nearest_to" : "to", order.move.to);
  values.accept(check(MoveDef{.facing = order.move.facing}));
  values.accept(check(MoveDef{.per_row = order.move.per_row}));
  values.accept(check(MoveDef{.snap = order.move.snap}));
  values.accept(check(MoveDef{.patience = order.move.patience}));
  values.accept(check(MoveDef{.speed = order.move.speed}));
  values.accept(check(order.region));
  values.accept(check(FollowDef{.gap = order.gap}));
  values.accept(check(ReserveDef{.count = order.count}));
  values.in_range("seconds", order.seconds, 0, 1e6, "s");
  check_conduct(order, scene, values);
  check_formation_order(order, offers, values);
  check_encounter_order(order, offers, values);
  check_battle_order(order, offers, values);
  if (order.verb == "follow" && !order.target.empty() && order.target == order.who)
    values.reject("target", fmt::format("{} cannot be its own target", quote(order.who)));
  values.named("do", order.verb);

  const Verb* verb = find_verb(order.verb);
  if (verb == nullptr && !order.verb.empty()) {
    values.reject(
        "do", fmt::format("do cannot be {}{}", quote(order.verb), suggest_or_list(order.verb, verb_words())));
  }
  return verb;
}

void check_entered(const Order& order, const std::string& name, const Scene& scene, const Roster& roster,
                   const Values& values) {
  const double entry = roster.entry_time(name);
  if (entry <= order.time || scene.tick_at(entry) == scene.tick_at(order.time)) return;
  values.reject("time", fmt::format("the order is at {} s, but {} enters at {} s; give it no earlier",
                                    order.time, quote(name), entry));
}

void check_reacting_order(const Order& order, const EventForm* form, const Scene& scene, const Roster& roster,
                          Mistakes& mistakes) {
  const Values values(order.lines, mistakes);
  values.in_range("delay", order.time, 0, kLongestScene, "s");
  const Verb* verb = check_values(order, scene, roster.offers(), values);
  if (verb == nullptr) return;
  check_squads(order, roster, values);
  for (const Mention& mention : verb->mentions) {
    const std::string& name = order.*mention.name;
    if (!field_in(name)) {
      check_name(order, *verb, mention, unescaped(name), roster, values);
    } else if (form != nullptr) {
      check_reference(name, mention, *form, values);
    }
  }
}

}  // namespace

void check_order(const Order& order, const Scene& scene, const Roster& roster, Mistakes& mistakes) {
  const Values values(order.lines, mistakes);
  const bool has_time = values.in_range("time", order.time, 0, kLongestScene, "s");
  const Verb* verb = check_values(order, scene, roster.offers(), values);
  if (verb == nullptr) {
    roster.look_up(order.who, order.lines.of("who"));
    return;
  }
  for (const Mention& mention : verb->mentions) {
    check_name(order, *verb, mention, order.*mention.name, roster, values);
    if (has_time) check_entered(order, order.*mention.name, scene, roster, values);
  }
  check_squads(order, roster, values);
  for (const std::string& squad : order.squads) {
    if (has_time) check_entered(order, squad, scene, roster, values);
  }
}

void check_reaction(const Reaction& reaction, const Scene& scene, const Roster& roster, Mistakes& mistakes) {
  const Values values(reaction.lines, mistakes);
  const EventClaim& when = reaction.when;
  // After another mistake, they are most likely there but misspelt.
  if (mistakes.empty() && reaction.orders.empty()) {
    values.reject("order",
                  "this reaction has no orders; give it order = [{ do = ... }], or an [[on.order]] "
                  "below it");
  }
  if (when.event == kSpeechEvent) {
    values.reject("event",
                  "nothing can react to speech, since it never changes the game; react to the event "
                  "that the line is about");
  }
  check_event_claim(when, reaction.lines, roster, mistakes);
  values.in_range("after", when.after, 0, kLongestScene, "s");
  if (when.by) values.in_range("by", *when.by, 0, kLongestScene, "s");
  values.in_range("delay", reaction.delay, 0, kLongestScene, "s");
  for (const Order& order : reaction.orders)
    check_reacting_order(order, find_event_form(when.event), scene, roster, mistakes);
}

}  // namespace maniple::scene
