// Which parts of a navmesh lead to which, so that an unreachable goal costs no search.
#pragma once

#include <optional>
#include <vector>

#include "level/navmesh.hpp"

namespace maniple::nav {

/// The last two stages of `assemble`.
void number_islands(NavMesh& mesh);
void place_links(NavMesh& mesh);

class IslandSearch {
 public:
  /// Whether walks and links lead from one island to another. No `goal` stands for a place that is missing.
  Answer leads(const NavMesh& mesh, std::uint32_t start, std::optional<std::uint32_t> goal);

 private:
  void spread(std::span<const std::pair<std::uint32_t, std::uint32_t>> hops, std::uint32_t seed);

  std::vector<bool> seen_;  ///< All false between calls.
  std::vector<std::uint32_t> reached_;
};

}  // namespace maniple::nav
