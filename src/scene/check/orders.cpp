#include <fmt/core.h>

#include <algorithm>

#include "scene/check/checks.hpp"
#include "scene/verbs.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

bool suits(const Verb& verb, ActorKind kind) {
  return std::ranges::find(verb.subjects, kind) != verb.subjects.end();
}

void check_subject(const Order& order, const Verb& verb, ActorKind kind, const Values& values) {
  if (!suits(verb, kind)) {
    std::vector<std::string> suited;
    for (const Verb& other : verbs()) {
      if (suits(other, kind)) suited.emplace_back(other.word);
    }
    values.reject("who", fmt::format("{} is a {}, which takes no {} order; use {}", quote(order.who),
                                     spell(kind), quote(verb.word), list(suited, "or")));
  }
  if (kind == ActorKind::squad) return;
  const auto for_squads = [&](std::string_view key) {
    values.reject(key, fmt::format("{} is for squads, and {} is a {}; leave it out", key, quote(order.who),
                                   spell(kind)));
  };
  if (order.move.formation) for_squads("formation");
  if (order.move.per_row) for_squads("per_row");
}

void check_objects(const Order& order, const Roster& roster, const Values& values) {
  if (roster.look_up(order.target, order.lines.of("target")) == ActorKind::squad) {
    values.reject("target",
                  fmt::format("target must be one body, and {} is a squad; name a soldier, such as {}",
                              quote(order.target), quote(order.target + ".0")));
  } else if (!order.target.empty() && order.target == order.who) {
    values.reject("target", fmt::format("{} cannot be its own target", quote(order.who)));
  }
  const std::optional<ActorKind> kind = roster.look_up(order.squad, order.lines.of("squad"));
  if (kind && *kind != ActorKind::squad) {
    values.reject("squad",
                  fmt::format("squad must name a squad, and {} is a {}", quote(order.squad), spell(*kind)));
  }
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
  values.accept(check(FollowDef{.gap = order.gap}));
  values.named("do", order.verb);
  values.named("who", order.who);

  const Verb* verb = find_verb(order.verb);
  if (verb == nullptr && !order.verb.empty()) {
    values.reject(
        "do", fmt::format("do cannot be {}{}", quote(order.verb), suggest_or_list(order.verb, verb_words())));
  }
  const std::optional<ActorKind> kind = roster.look_up(order.who, order.lines.of("who"));
  if (verb != nullptr && kind) check_subject(order, *verb, *kind, values);
  check_objects(order, roster, values);
}

}  // namespace maniple::scene
