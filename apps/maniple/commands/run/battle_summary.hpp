// The part of a run's summary that is about fighting.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::cli {

/// How a team stands. Squads that have been removed are left out.
struct TeamSummary {
  std::string name;
  std::size_t standing = 0;  ///< These two count soldiers ...
  std::size_t fallen = 0;
  std::size_t squads = 0;  ///< ... and these three squads.
  std::size_t retreating = 0;
  std::size_t wiped_out = 0;
};

std::vector<TeamSummary> count_teams(const Stage& stage);

struct BattleSummary {
  std::size_t hits = 0;
  std::size_t deaths = 0;
  std::uint64_t first_hit = 0;  ///< Ticks.
  std::uint64_t last_hit = 0;

  /// True if the event is an attack, a hit or a death. There are many, and the rest of the summary can skip
  /// them.
  bool count(const SceneEvent& event);
  /// The totals, and then each of the first few teams. Empty if there are no teams and nobody was hurt.
  std::vector<std::string> lines(const Stage& stage) const;
};

}  // namespace maniple::cli
