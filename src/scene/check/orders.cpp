#include <fmt/core.h>

#include <algorithm>

#include "scene/check/checks.hpp"
#include "scene/events.hpp"
#include "scene/messages.hpp"
#include "scene/orders/order_type.hpp"
#include "scene/profile_keys.hpp"
#include "scene/references.hpp"

namespace maniple::scene {
namespace {

void check_subject(const Order& order, const OrderType& type, EntityKind entity_kind,
                   const TableChecker& checker) {
  if (!is_among(entity_kind, type.subject()->entity_kinds)) {
    std::vector<std::string> suited;
    for (const OrderType& other : order_types()) {
      const NameKey* subject = other.subject();
      if (subject != nullptr && !subject->declares_name && is_among(entity_kind, subject->entity_kinds))
        suited.emplace_back(other.name);
    }
    checker.reject(type.subject()->key,
                   fmt::format("{} is {}, which takes no {} order; use {}", quote(order.who),
                               with_article(entity_kind), quote(type.name), list(suited, "or")));
  }
  if (entity_kind == EntityKind::squad) return;
  const auto for_squads = [&](std::string_view key) {
    checker.reject(key, fmt::format("{} is for squads, and {} is {}; leave it out", key, quote(order.who),
                                    with_article(entity_kind)));
  };
  if (order.move.formation) for_squads("formation");
  if (order.move.per_row) for_squads("per_row");
}

void check_name(const Order& order, const OrderType& type, const NameKey& name_key, const std::string& name,
                const DeclaredNames& declared, const TableChecker& checker) {
  if (name_key.is_required && !name_key.is_place()) checker.named(name_key.key, name);
  if (name_key.declares_name) return;  // `DeclaredNames` has checked whether it is free.
  const int line = order.lines.of(name_key.key);
  if (!name_key.is_subject()) {
    declared.require(name, name_key.entity_kinds, name_key.key, line);
  } else if (const std::optional<EntityKind> entity_kind = declared.look_up(name, line)) {
    check_subject(order, type, *entity_kind, checker);
  }
}

bool can_fill(const EventField& field, const NameKey& name_key) {
  return (field.is_point() && name_key.is_place()) ||
         std::ranges::any_of(field.entity_kinds, [&](EntityKind entity_kind) {
           return is_among(entity_kind, name_key.entity_kinds);
         });
}

void check_reference(const std::string& reference, const NameKey& name_key, const EventType& form,
                     const TableChecker& checker) {
  std::vector<std::string> suited;
  for (const EventField& field : form.fields) {
    if (can_fill(field, name_key)) suited.push_back(fmt::format("${}", field.key));
  }
  if (std::ranges::find(suited, reference) != suited.end()) return;
  const std::string_view key = std::string_view(reference).substr(1);
  const std::string cause =
      std::ranges::find(form.fields, key, &EventField::key) == form.fields.end()
          ? fmt::format("{} has no field {}", form.event, quote(key))
          : fmt::format("in {} that is never {}{}", form.event, name_key.is_place() ? "a point, " : "",
                        any_of(name_key.entity_kinds));
  checker.reject(name_key.key,
                 fmt::format("{} cannot be {}, since {}{}", name_key.key, quote(reference), cause,
                             suited.empty() ? "; give a name" : suggest_or_list(reference, suited)));
}

void check_places(const Order& order, const OrderType& type, const TableChecker& checker) {
  for (const NameKey& name_key : type.name_keys) {
    if (const auto point = name_key.is_place() ? name_key.point(order) : std::nullopt)
      checker.point(name_key.key, *point);
  }
}

void check_conduct(const Order& order, const Scene& scene, const TableChecker& checker) {
  const bool changes_nothing = order.profile.empty() && order.keys.empty() && order.conduct == Profile{};
  // After another mistake, the key that it changes is most likely there but misspelt.
  if (order.verb == "conduct" && changes_nothing && checker.has_no_errors_yet())
    checker.reject("do", "this order changes nothing; give it a profile, or keys such as operation");
  for (const Error& fault : errors_of(order.conduct)) checker.accept(fault);
  for (const std::string& key : order.keys) {
    bool is_known = false;
    kConductKeys([&](const Key& known) { is_known = is_known || known.field.name == key; });
    if (!is_known)
      checker.reject("keys", fmt::format("keys has {}, which is no key of a unit's conduct", quote(key)));
  }
  if (!order.profile.empty() && find_profile(scene.profiles, order.profile) == nullptr)
    checker.reject("profile", unknown_profile(order.profile, scene, checker));
}

/// Checks all of an order that does not depend on when it is given. Gives null if `do` is wrong.
const OrderType* check_values(const Order& order, const Scene& scene, const SceneIndex& scene_index,
                              const TableChecker& checker) {
  const OrderType* type = find_order_type(order.verb);
  if (type != nullptr) check_places(order, *type, checker);
  // If `do` is wrong, the keys of every type have been read.
  for (const OrderType& any : order_types()) {
    if (type == nullptr || type->name == any.name) checker.check_keys(order_keys(any.name), order);
  }
  checker.accept(check(order.region));
  check_conduct(order, scene, checker);
  check_patrol(order.patrol, "points", "start", checker);
  check_formation_order(order, scene_index, checker);
  check_encounter_order(order, scene_index, checker);
  check_battle_order(order, scene_index, checker);
  if (order.verb == "follow" && !order.target.empty() && order.target == order.who)
    checker.reject("target", fmt::format("{} cannot be its own target", quote(order.who)));
  checker.named("do", order.verb);
  if (type == nullptr && !order.verb.empty()) {
    checker.reject("do", fmt::format("do cannot be {}{}", quote(order.verb),
                                     suggest_or_list(order.verb, order_names())));
  }
  return type;
}

void check_entered(const Order& order, const std::string& name, const Scene& scene,
                   const DeclaredNames& declared, const TableChecker& checker) {
  const double entry = declared.entry_time(name);
  if (entry <= order.time || scene.tick_at(entry) == scene.tick_at(order.time)) return;
  checker.reject("time", fmt::format("the order is at {} s, but {} enters at {} s; give it no earlier",
                                     order.time, quote(name), entry));
}

void check_reacting_order(const Order& order, const EventType* form, const Scene& scene,
                          const DeclaredNames& declared, Diagnostics& diagnostics) {
  const TableChecker checker(order.lines, diagnostics);
  checker.in_range("delay", order.time, 0, kLongestScene, "s");
  const OrderType* type = check_values(order, scene, declared.scene_index(), checker);
  if (type == nullptr) return;
  check_squads(order, declared, checker);
  for (const NameKey& name_key : type->name_keys) {
    const std::string& name = order.*name_key.name;
    if (!field_in(name)) {
      check_name(order, *type, name_key, unescaped(name), declared, checker);
    } else if (form != nullptr) {
      check_reference(name, name_key, *form, checker);
    }
  }
}

}  // namespace

void check_order(const Order& order, const Scene& scene, const DeclaredNames& declared,
                 Diagnostics& diagnostics) {
  const TableChecker checker(order.lines, diagnostics);
  const bool has_time = checker.in_range("time", order.time, 0, kLongestScene, "s");
  const OrderType* type = check_values(order, scene, declared.scene_index(), checker);
  if (type == nullptr) {
    declared.look_up(order.who, order.lines.of("who"));
    return;
  }
  for (const NameKey& name_key : type->name_keys) {
    check_name(order, *type, name_key, order.*name_key.name, declared, checker);
    if (has_time) check_entered(order, order.*name_key.name, scene, declared, checker);
  }
  check_squads(order, declared, checker);
  for (const std::string& squad : order.squads) {
    if (has_time) check_entered(order, squad, scene, declared, checker);
  }
}

void check_reaction(const Reaction& reaction, const Scene& scene, const DeclaredNames& declared,
                    Diagnostics& diagnostics) {
  const TableChecker checker(reaction.lines, diagnostics);
  const EventClaim& when = reaction.when;
  // After another mistake, the missing keys are most likely there but misspelt.
  if (diagnostics.empty() && reaction.orders.empty()) {
    checker.reject("order",
                   "this reaction has no orders; give it order = [{ do = ... }], or an [[on.order]] "
                   "below it");
  }
  if (when.event == kSpeechEvent) {
    checker.reject("event",
                   "nothing can react to speech, since it never changes the game; react to the event "
                   "that the line is about");
  }
  check_event_claim(when, reaction.lines, declared, diagnostics);
  checker.in_range("after", when.after, 0, kLongestScene, "s");
  if (when.by) checker.in_range("by", *when.by, 0, kLongestScene, "s");
  checker.in_range("delay", reaction.delay, 0, kLongestScene, "s");
  for (const Order& order : reaction.orders)
    check_reacting_order(order, find_event_type(when.event), scene, declared, diagnostics);
}

}  // namespace maniple::scene
