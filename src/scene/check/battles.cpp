#include <fmt/core.h>

#include <array>
#include <unordered_set>

#include "scene/check/checks.hpp"
#include "scene/keys.g.hpp"
#include "scene/messages.hpp"
#include "scene/references.hpp"
#include "scene/teams.hpp"

namespace maniple::scene {
namespace {

void check_tactics(const Tactics& tactics, const TableChecker& checker) {
  if (tactics.team != 0) checker.reject("team", "tactics.team must be 0; a scene gives its teams by name");
  checker.check_keys(kTacticsKeys, tactics);
}

void check_team_joined(const std::string& team, const SceneIndex& scene_index, const TableChecker& checker) {
  if (team.empty() || scene_index.teams.contains(team)) return;
  std::vector<std::string> teams;
  if (scene_index.teams.size() <= kMostTeams && !checker.has_many_errors())
    teams.assign(scene_index.teams.begin(), scene_index.teams.end());
  checker.reject("team",
                 fmt::format("no squad starts in a team named {}{}", quote(team),
                             teams.empty() ? "; give a [[squad]] that team" : suggest_or_list(team, teams)));
}

}  // namespace

void check_teams(const Scene& scene, Diagnostics& diagnostics) {
  std::unordered_set<std::string_view> teams;
  for (const Actor& actor : scene.actors) {
    const TableChecker checker(actor.lines, diagnostics);
    check_tactics(actor.def.tactics, checker);
    if (actor.team.empty()) continue;
    if (actor.kind != ActorKind::squad) {
      checker.reject("team", fmt::format("team is for squads, and {} is {}; leave it out", quote(actor.name),
                                         with_article(entity_kind_of(actor.kind))));
    }
    if (teams.insert(actor.team).second && teams.size() == kMostTeams + 1) {
      checker.reject(
          "team", fmt::format("the team {} is one too many, as a scene may have {}; put allies in one team",
                              quote(actor.team), kMostTeams));
    }
  }
}

void check_battle_order(const Order& order, const SceneIndex& scene_index, const TableChecker& checker) {
  check_tactics(order.tactics, checker);
  if (order.team) check_team_joined(*order.team, scene_index, checker);
  bool changes_something = order.team.has_value();
  for_each_change(kTacticsKeys, order.tactics, order.tactics_keys,
                  [&](const Key&, const auto&) { changes_something = true; });
  // After another mistake, the key that it changes is most likely there but misspelt.
  if (order.verb == "tactics" && !changes_something && checker.has_no_errors_yet())
    checker.reject("do", "this order changes nothing; give it keys such as brain or team");
}

void check_squads(const Order& order, const DeclaredNames& declared, const TableChecker& checker) {
  if (order.verb != "move_together") return;
  if (order.squads.empty() && checker.has_no_errors_yet())
    checker.reject("who", R"(who must list at least one squad, as in who = ["left", "right"])");
  std::unordered_set<std::string_view> listed;
  for (const std::string& name : order.squads) {
    if (name.empty() || field_in(name)) {
      checker.reject("who", fmt::format("who cannot list {}; give each squad's own name", quote(name)));
    } else if (listed.insert(name).second) {
      declared.require(name, std::array{EntityKind::squad}, "who", order.lines.of("who"));
    } else {
      checker.reject("who", fmt::format("who lists {} twice; list each squad once", quote(name)));
    }
  }
}

}  // namespace maniple::scene
