#include <fmt/core.h>

#include <array>

#include "scene/check/checks.hpp"
#include "scene/verbs.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

void check_subject(const Order& order, const Verb& verb, Role role, const Values& values) {
  if (!is_among(role, verb.subjects)) {
    std::vector<std::string> suited;
    for (const Verb& other : verbs()) {
      if (is_among(role, other.subjects)) suited.emplace_back(other.word);
    }
    values.reject("who", fmt::format("{} is {}, which takes no {} order; use {}", quote(order.who),
                                     with_article(role), quote(verb.word), list(suited, "or")));
  }
  if (role == Role::squad) return;
  const auto for_squads = [&](std::string_view key) {
    values.reject(key, fmt::format("{} is for squads, and {} is {}; leave it out", key, quote(order.who),
                                   with_article(role)));
  };
  if (order.move.formation) for_squads("formation");
  if (order.move.per_row) for_squads("per_row");
}

void check_objects(const Order& order, const Roster& roster, const Values& values) {
  if (!order.target.empty() && order.target == order.who) {
    values.reject("target", fmt::format("{} cannot be its own target", quote(order.who)));
  } else {
    roster.require(order.target, std::array{Role::unit, Role::player}, "target", order.lines.of("target"));
  }
  roster.require(order.squad, std::array{Role::squad}, "squad", order.lines.of("squad"));
}

void check_entered(const Order& order, const Scene& scene, const Roster& roster, const Values& values) {
  for (const std::string& name : {order.who, order.target, order.squad}) {
    const double entry = roster.entry_time(name);
    if (entry <= order.time || scene.tick_at(entry) == scene.tick_at(order.time)) continue;
    values.reject("time", fmt::format("the order is at {} s, but {} enters at {} s; give it no earlier",
                                      order.time, quote(name), entry));
  }
}

}  // namespace

void check_order(const Order& order, const Scene& scene, const Roster& roster, Mistakes& mistakes) {
  const Values values(order.lines, mistakes);
  if (values.in_range("time", order.time, 0, kLongestScene, "s")) check_entered(order, scene, roster, values);
  values.point("to", order.move.to);
  values.accept(check(MoveDef{.facing = order.move.facing}));
  values.accept(check(MoveDef{.per_row = order.move.per_row}));
  values.accept(check(MoveDef{.snap = order.move.snap}));
  values.accept(check(MoveDef{.patience = order.move.patience}));
  values.accept(check(order.region));
  values.accept(check(FollowDef{.gap = order.gap}));
  values.named("do", order.verb);

  const Verb* verb = find_verb(order.verb);
  if (verb == nullptr && !order.verb.empty()) {
    values.reject(
        "do", fmt::format("do cannot be {}{}", quote(order.verb), suggest_or_list(order.verb, verb_words())));
  }
  if (verb == nullptr || !verb->subjects.empty()) values.named("who", order.who);
  const std::optional<Role> role = roster.look_up(order.who, order.lines.of("who"));
  if (verb != nullptr && role) check_subject(order, *verb, *role, values);
  check_objects(order, roster, values);
}

}  // namespace maniple::scene
