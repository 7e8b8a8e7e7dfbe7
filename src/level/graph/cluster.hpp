// A square of 4 by 4 tiles, with a table of the cheapest walk inside it from each node to each exit. A search
// crosses a cluster in one step, and reads the path back from the table.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "level/graph/tile_graph.hpp"

namespace maniple::nav {

inline constexpr int kClusterSide = 4;  // tiles
inline constexpr std::uint8_t kClusterTiles = kClusterSide * kClusterSide;

inline TileKey cluster_of(TileKey tile) { return {tile.x >> 2, tile.z >> 2}; }
inline TileKey first_tile_of(TileKey cluster) { return {cluster.x * kClusterSide, cluster.z * kClusterSide}; }
/// A tile's number within its cluster, and the reverse.
inline std::uint8_t number_in_cluster(TileKey tile) {
  return static_cast<std::uint8_t>((tile.x & 3) * kClusterSide + (tile.z & 3));
}
inline TileKey offset_in_cluster(std::size_t number) {
  return {static_cast<int>(number) / kClusterSide, static_cast<int>(number) % kClusterSide};
}

struct ClusterNode {
  Vec2 offset;  ///< From the cluster's corner.
  std::uint32_t polygon = 0;
  std::uint32_t region = 0;  ///< An index in `Cluster::regions`.
  std::uint32_t column = 0;  ///< The node's index within its region.
  std::uint32_t twin = 0;    ///< The node on the other side of the entrance. An exit is its own twin.
  /// The column in the table. Twins share a column, and an exit's column is its node index.
  std::uint32_t place = 0;
};

struct ClusterRegion {
  std::uint32_t first = 0;  ///< The region's nodes start here in `Cluster::by_region`.
  std::uint32_t count = 0;
  /// Equal for regions with a walk between them inside the cluster. Components with exits are numbered first.
  std::uint32_t component = 0;
  std::uint32_t first_in_tile = 0;  ///< The region's first node in its tile's graph.
  std::uint8_t tile = 0;
};

struct ClusterCosts;

struct Cluster {
  using Tiles = std::array<std::shared_ptr<const TileGraph>, kClusterTiles>;

  explicit Cluster(Tiles graphs);

  /// The number of exits. They are the first nodes: those of each direction in turn, and then the ends of
  /// links.
  std::uint32_t exits() const { return first_exit.back(); }
  /// The direction in which a node leaves the cluster: one of the four, `kByLink`, or `kSelf` for none.
  std::uint8_t dir_of(std::uint32_t node) const {
    if (node >= first_exit[kSelf]) return node < exits() ? kByLink : kSelf;
    return static_cast<std::uint8_t>(
        std::ranges::count_if(first_exit, [&](std::uint32_t first) { return first <= node; }) - 1);
  }
  std::span<const std::uint32_t> nodes_of(const ClusterRegion& region) const {
    return std::span(by_region).subspan(region.first, region.count);
  }
  const GraphNode& source_of(std::uint32_t node) const {
    const ClusterRegion& region = regions[nodes[node].region];
    return tiles[region.tile]->nodes[region.first_in_tile + nodes[node].column];
  }
  std::uint32_t component_of(std::uint8_t tile, std::uint32_t region) const {
    return regions[first_region[tile] + region].component;
  }

  Tiles tiles;  ///< Null where there is none.
  std::vector<ClusterNode> nodes;
  std::array<std::uint32_t, 6> first_exit{};
  std::vector<ClusterRegion> regions;
  std::array<std::uint32_t, kClusterTiles> first_region{};
  std::vector<std::uint32_t> by_region;
  std::vector<std::uint32_t> places_by_region;  ///< The `place` of each node in `by_region`.

  std::uint32_t outward_components = 0;
  std::vector<bool> meets_missing;  ///< By component.
  std::uint32_t places = 0;         ///< The number of columns in the table.
  Lazy<ClusterCosts> costs;         ///< See `costs_of`.
};

/// What the walks inside a cluster cost. Only a search of the graph needs them.
struct ClusterCosts {
  /// The costs from a node to the nodes of its region.
  const CostBlock* steps_from(std::uint32_t node) const {
    const ClusterNode& from = cluster->nodes[node];
    return edges[from.region] + std::size_t{from.column} * blocks_for(cluster->regions[from.region].count);
  }
  /// A cluster with too many nodes has no table, and is searched region by region.
  bool has_table() const { return !table.empty(); }
  float cost_to_exit(std::uint32_t node, std::uint32_t exit) const {
    return cost_at(table[exit], cluster->nodes[node].place);
  }
  /// The next edge on the cheapest walk from a node to an exit: its two nodes, the first of which is the node
  /// or its twin.
  std::array<std::uint32_t, 2> next_edge(std::uint32_t node, std::uint32_t exit) const;

  const Cluster* cluster = nullptr;
  std::vector<const CostBlock*> edges;  ///< For each region, its matrix in its tile's graph.
  CostMatrix table;  ///< From each exit to each node. So each row starts with the costs to the exits.
};

}  // namespace maniple::nav
