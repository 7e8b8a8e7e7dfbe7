// Lower bounds on the paths from many starts to a few goals, by one short search from the goals' middle.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "level/graph/islands.hpp"
#include "level/search/corridor_search.hpp"

namespace maniple::nav {

class LengthBounds {
 public:
  /// Makes the search, in `corridors`, which nothing else may use meanwhile.
  LengthBounds(const NavMesh& mesh, std::span<const Vec3> goals, CorridorSearch& corridors,
               IslandSearch& islands);

  /// m that the path to any of the goals is at least; `kUnreachable` if there is none.
  float least_from(Vec3 start);

 private:
  bool leads_to_a_goal(Island start);

  const NavMesh& mesh_;
  CorridorSearch& corridors_;
  IslandSearch& islands_;
  std::vector<Island> goal_islands_;
  std::optional<std::pair<Island, bool>> last_answer_;
  Point hub_;                      ///< Where the search began.
  float round_trip_ = 0;           ///< m; the search knows every way to the hub and back that is shorter
  float to_goals_ = kUnreachable;  ///< m; the longest walk from the hub to a goal
};

}  // namespace maniple::nav
