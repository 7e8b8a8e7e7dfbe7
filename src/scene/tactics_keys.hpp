// The keys of a squad's tactics, which a `tactics` order may also change.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::scene {

inline constexpr std::size_t kMostTeams = 255;

/// All but `team`, which a scene names. One line here has a key read, checked, written and ordered.
template <class Visit>
void for_each_tactics_key(const Visit& visit) {
  visit("engage_range", &Tactics::engage_range);
  visit("leash", &Tactics::leash);
  visit("brain", &Tactics::brain);
  visit("march_pace", &Tactics::march_pace);
  visit("charge_range", &Tactics::charge_range);
  visit("retreat_below", &Tactics::retreat_below);
  visit("retreat_distance", &Tactics::retreat_distance);
  visit("rally", &Tactics::rally);
}

/// Only those that a `tactics` order sets.
template <class Visit>
void for_each_tactics_key(const Order& order, const Visit& visit) {
  for_each_tactics_key([&](std::string_view key, auto field) {
    const bool is_listed = std::ranges::find(order.tactics_keys, key) != order.tactics_keys.end();
    if (is_listed || order.tactics.*field != Tactics{}.*field) visit(key, field);
  });
}

/// 0 for the empty name.
inline int team_number(const Scene& scene, std::string_view team) {
  if (team.empty()) return 0;
  const std::vector<std::string> teams = scene.teams();
  return static_cast<int>(std::ranges::find(teams, team) - teams.begin()) + 1;
}

}  // namespace maniple::scene
