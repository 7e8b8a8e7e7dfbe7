// A scene names its teams, and the world numbers them.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::scene {

inline constexpr std::size_t kMostTeams = 255;

/// 0 for the empty name.
inline int team_number(const Scene& scene, std::string_view team) {
  if (team.empty()) return 0;
  const std::vector<std::string> teams = scene.teams();
  return static_cast<int>(std::ranges::find(teams, team) - teams.begin()) + 1;
}

}  // namespace maniple::scene
