#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "scene/check/checks.hpp"
#include "scene/references.hpp"
#include "scene/tactics_keys.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

// Each field is tried alone in sound tactics, so that one fault hides no other.
void check_tactics(const Tactics& tactics, const Values& values) {
  if (tactics.team != 0) values.reject("team", "tactics.team must be 0; a scene gives its teams by name");
  for_each_tactics_key([&](std::string_view, auto field) {
    Tactics alone;
    alone.*field = tactics.*field;
    values.accept(check(alone));
  });
}

void check_team_joined(const std::string& team, const Offers& offers, const Values& values) {
  if (team.empty() || offers.teams.contains(team)) return;
  std::vector<std::string> teams;
  if (offers.teams.size() <= kMostTeams && !values.has_many_mistakes())
    teams.assign(offers.teams.begin(), offers.teams.end());
  values.reject("team",
                fmt::format("no squad starts in a team named {}{}", quote(team),
                            teams.empty() ? "; give a [[squad]] that team" : suggest_or_list(team, teams)));
}

}  // namespace

void check_teams(const Scene& scene, Mistakes& mistakes) {
  std::unordered_set<std::string_view> teams;
  for (const Actor& actor : scene.actors) {
    const Values values(actor.lines, mistakes);
    check_tactics(actor.def.tactics, values);
    if (actor.team.empty()) continue;
    if (actor.kind != ActorKind::squad) {
      values.reject("team", fmt::format("team is for squads, and {} is {}; leave it out", quote(actor.name),
                                        with_article(noun_of(actor.kind))));
    }
    if (teams.insert(actor.team).second && teams.size() == kMostTeams + 1) {
      values.reject("team",
                    fmt::format("the team {} is one too many, as a scene may have {}; put allies in one team",
                                quote(actor.team), kMostTeams));
    }
  }
}

void check_battle_order(const Order& order, const Offers& offers, const Values& values) {
  values.in_range("amount", order.amount, -1e9, 1e9, "");
  check_tactics(order.tactics, values);
  if (order.team) check_team_joined(*order.team, offers, values);
  bool changes_something = order.team.has_value();
  for_each_tactics_key(order, [&](std::string_view, auto) { changes_something = true; });
  // After another mistake, what it changes is most likely there but misspelt.
  if (order.verb == "tactics" && !changes_something && values.is_sound_so_far())
    values.reject("do", "this order changes nothing; give it keys such as brain or team");
}

void check_squads(const Order& order, const Roster& roster, const Values& values) {
  if (order.verb != "move_together") return;
  if (order.squads.empty() && values.is_sound_so_far())
    values.reject("who", R"(who must list at least one squad, as in who = ["left", "right"])");
  std::unordered_set<std::string_view> listed;
  for (const std::string& name : order.squads) {
    if (name.empty() || field_in(name)) {
      values.reject("who", fmt::format("who cannot list {}; give each squad's own name", quote(name)));
    } else if (listed.insert(name).second) {
      roster.require(name, std::array{Noun::squad}, "who", order.lines.of("who"));
    } else {
      values.reject("who", fmt::format("who lists {} twice; list each squad once", quote(name)));
    }
  }
}

}  // namespace maniple::scene
