// How a cluster is joined to its four neighbours.
#pragma once

#include <array>
#include <memory>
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

/// The exits of a cluster that a path may use when it only passes through.
struct Transits {
  std::vector<std::uint32_t> exits;  ///< The transit places of each border in turn, and the ends of links.
  std::vector<Vec2> offsets;         ///< The position of each transit exit.
  /// Each exit's row in `costs`. The transit exits come first, and their row is also their column.
  std::vector<std::uint32_t> rows;
  CostMatrix costs;  ///< From each exit to each transit exit.
};

/// A few of the exits on the border of two clusters, sorted, that serve every walk across both nearly as well
/// as all the exits do. Dead ends need none, and a street needs one or two.
using TransitPlaces = Lazy<std::vector<std::uint32_t>>;

struct Borders {
  using Places = std::array<std::shared_ptr<const TransitPlaces>, 4>;

  Borders(const Cluster& cluster, const std::array<const Cluster*, 4>& next, Places shared);

  Places places;            ///< By direction, and shared with the cluster that lies there.
  std::vector<Join> joins;  ///< Only the joins towards +X and +Z.
  Lazy<Transits> transits;  ///< See `transits_of`.
};

}  // namespace maniple::nav
