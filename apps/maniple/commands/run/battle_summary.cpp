#include "commands/run/battle_summary.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace maniple::cli {
namespace {

constexpr std::size_t kMostTeamsListed = 8;

std::string counted(std::size_t count, std::string_view one) {
  return fmt::format("{} {}{}", count, one, count == 1 ? "" : "s");
}

std::string describe_team(const TeamSummary& team) {
  std::string text = fmt::format("{}: {} of {} standing, in {}", team.name, team.standing,
                                 team.standing + team.fallen, counted(team.squads, "squad"));
  if (team.retreating > 0) text += fmt::format(", {} in retreat", team.retreating);
  if (team.wiped_out > 0) text += fmt::format(", {} wiped out", team.wiped_out);
  return text;
}

}  // namespace

std::vector<TeamSummary> count_teams(const Stage& stage) {
  std::vector<TeamSummary> teams;
  for (const std::string& name : stage.scene().teams()) teams.push_back({.name = name});
  if (teams.empty()) return teams;
  for (const Actor& actor : stage.scene().actors) {
    const Result<SquadInfo> squad = stage.world().squad(stage.id_of(actor.name));
    if (!squad || squad->tactics.team == 0) continue;
    TeamSummary& team = teams.at(static_cast<std::size_t>(squad->tactics.team) - 1);
    team.standing += squad->soldiers.size();
    team.fallen += static_cast<std::size_t>(squad->fallen);
    ++team.squads;
    if (squad->soldiers.empty()) {
      if (squad->fallen > 0) ++team.wiped_out;
    } else if (squad->stance == Stance::retreat) {
      ++team.retreating;
    }
  }
  return teams;
}

bool BattleSummary::count(const SceneEvent& event) {
  if (event.event == name(EventKind::hit)) {
    if (++hits == 1) first_hit = event.tick;
    last_hit = event.tick;
    return true;
  }
  if (event.event != name(EventKind::unit_died)) return event.event == name(EventKind::attack_started);
  ++deaths;
  return true;
}

std::vector<std::string> BattleSummary::lines(const Stage& stage) const {
  const std::vector<TeamSummary> teams = count_teams(stage);
  if (teams.empty() && hits + deaths == 0) return {};
  const double rate = stage.scene().tick_rate;
  std::vector<std::string> result = {
      fmt::format("{} and {}", counted(hits, "hit"), counted(deaths, "death"))};
  if (hits > 0) {
    result.front() += fmt::format(", from {:.2f} s to {:.2f} s", static_cast<double>(first_hit) / rate,
                                  static_cast<double>(last_hit) / rate);
  }
  for (const TeamSummary& team : std::span(teams).first(std::min(teams.size(), kMostTeamsListed)))
    result.push_back(describe_team(team));
  if (teams.size() > kMostTeamsListed)
    result.push_back(fmt::format("and {} more; --json lists all", teams.size() - kMostTeamsListed));
  return result;
}

}  // namespace maniple::cli
