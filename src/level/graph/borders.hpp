// How a cluster is joined to the four next to it.
#pragma once

#include <array>
#include <vector>

#include "level/graph/cluster.hpp"

namespace maniple::nav {

/// A component of a cluster leads into one of the next cluster's.
struct Join {
  std::uint32_t component = 0;
  std::uint8_t way = 0;
  std::uint32_t other = 0;

  friend auto operator<=>(const Join&, const Join&) = default;
};

struct Borders {
  /// `transit` has, for each way, the answer of `transit_places`.
  Borders(const Cluster& cluster, const std::array<const Cluster*, 4>& next,
          const std::array<std::span<const std::uint32_t>, 4>& transit);

  std::array<std::vector<std::uint32_t>, 4> places;  ///< As given.
  /// The exits that a path which only passes through may take: those places, and the ends of links.
  std::vector<std::uint32_t> transits;
  std::vector<Vec2> offsets;  ///< Theirs.
  /// Each exit's row in `costs`. The transit exits come first, so for those it is also their column.
  std::vector<std::uint32_t> rows;
  CostMatrix costs;         ///< From each exit to each transit exit.
  std::vector<Join> joins;  ///< Those towards +X and +Z.
};

/// The few places on the border of two clusters, in order, that serve every walk across both nearly as well
/// as all its places do. Dead ends need none, and a street needs one or two. `way` leads from `low` to
/// `high`.
std::vector<std::uint32_t> transit_places(const Cluster& low, std::uint8_t way, const Cluster& high);

}  // namespace maniple::nav
