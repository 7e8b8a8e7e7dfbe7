// A navmesh's graph above its tiles: the clusters, the links, and which parts lead to which.
#pragma once

#include <memory>
#include <vector>

#include "level/graph/borders.hpp"
#include "level/graph/islands.hpp"
#include "level/graph/links.hpp"

namespace maniple::nav {

struct ClusterCell {
  TileKey key;
  std::array<std::uint32_t, 5> next{};
  std::shared_ptr<const Cluster> cluster;
  std::shared_ptr<const Borders> borders;
};

struct Graph {
  SparseGrid<ClusterCell> clusters;
  std::shared_ptr<const TileGraph>
      open_ground;  ///< The graph that all open tiles among open tiles share; null until one exists.
  PlacedLinks links;
  std::shared_ptr<const IslandTable> islands;
  IslandLinks island_links;
};

/// These two are worked out when first asked for, on any thread. They depend only on the tiles, so it changes
/// no answer whether that has been done.
const ClusterCosts& costs_of(const NavMesh& mesh, const ClusterCell& cell);
const Transits& transits_of(const NavMesh& mesh, const ClusterCell& cell);

}  // namespace maniple::nav
