// How a cluster is joined to its four neighbours.
#pragma once

#include <array>
#include <vector>

#include "level/graph/cluster.hpp"

namespace maniple::nav {

/// A component of a cluster leads into one of the next cluster's.
struct Join {
  std::uint32_t component = 0;
  std::uint8_t dir = 0;
  std::uint32_t other = 0;

  friend auto operator<=>(const Join&, const Join&) = default;
};

struct Borders {
  /// `transit` holds the result of `transit_places` for each direction.
  Borders(const Cluster& cluster, const std::array<const Cluster*, 4>& next,
          const std::array<std::span<const std::uint32_t>, 4>& transit);

  std::array<std::vector<std::uint32_t>, 4> places;  ///< As given.
  /// The exits that a path may use when it only passes through: `places`, and the ends of links.
  std::vector<std::uint32_t> transits;
  std::vector<Vec2> offsets;  ///< The position of each transit exit.
  /// Each exit's row in `costs`. The transit exits come first, and their row is also their column.
  std::vector<std::uint32_t> rows;
  CostMatrix costs;         ///< From each exit to each transit exit.
  std::vector<Join> joins;  ///< Only the joins towards +X and +Z.
};

/// Chooses a few of the exits on the border of two clusters that serve every walk across both nearly as well
/// as all the exits do. Dead ends need none, and a street needs one or two. `dir` leads from `low` to `high`.
/// The result is sorted.
std::vector<std::uint32_t> transit_places(const Cluster& low, std::uint8_t dir, const Cluster& high);

}  // namespace maniple::nav
