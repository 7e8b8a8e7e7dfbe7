// A scene names its teams, and the world numbers them.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace maniple::scene {

inline constexpr std::size_t kMostTeams = 255;

/// `teams` is from `Scene::teams`. 0 for the empty name.
inline int team_number(std::span<const std::string> teams, std::string_view team) {
  if (team.empty()) return 0;
  return static_cast<int>(std::ranges::find(teams, team) - teams.begin()) + 1;
}

}  // namespace maniple::scene
