// A square of tiles, with the cost of the cheapest walk inside it from each node to each of its exits. A
// search crosses it in one step, and reads the way back from that table.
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
  std::uint32_t region = 0;  ///< Among the cluster's.
  std::uint32_t column = 0;  ///< Its place among its region's nodes.
  std::uint32_t twin = 0;    ///< The node on the other side; for an exit, itself.
  std::uint32_t place = 0;   ///< In the table. Twins share one, and an exit's has the exit's own number.
};

struct ClusterRegion {
  const CostBlock* costs = nullptr;  ///< Its tile's matrix.
  std::uint32_t first = 0;           ///< Its nodes, in `Cluster::by_region`.
  std::uint32_t count = 0;
  /// Equal for regions with a walk between them inside the cluster. Those that lead out are numbered first.
  std::uint32_t component = 0;
  std::uint32_t first_in_tile = 0;  ///< Of its nodes, in its tile's graph.
  std::uint8_t tile = 0;

  const CostBlock* costs_from(std::uint32_t column) const {
    return costs + std::size_t{column} * blocks_for(count);
  }
};

struct Cluster {
  using Tiles = std::array<std::shared_ptr<const TileGraph>, kClusterTiles>;

  explicit Cluster(Tiles graphs);

  /// The exits are the first nodes: those that lead each of the four ways, and then the ends of links.
  std::uint32_t exits() const { return first_exit.back(); }
  /// The way that a node leads out of the cluster: one of the four, `kByLink`, or `kHere` for none.
  std::uint8_t way_of(std::uint32_t node) const {
    if (node >= first_exit[kHere]) return node < exits() ? kByLink : kHere;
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

  /// One with too many nodes has no table, and is searched region by region.
  bool has_table() const { return !table.empty(); }
  float cost_to_exit(std::uint32_t node, std::uint32_t exit) const {
    return cost_at(table[exit], nodes[node].place);
  }
  /// The next edge on the cheapest walk from a node to an exit: its two nodes, the first of which is the node
  /// or its twin.
  std::array<std::uint32_t, 2> next_edge(std::uint32_t node, std::uint32_t exit) const;

  Tiles tiles;  ///< Null where there is none.
  std::vector<ClusterNode> nodes;
  std::array<std::uint32_t, 6> first_exit{};
  std::vector<ClusterRegion> regions;
  std::array<std::uint32_t, kClusterTiles> first_region{};
  std::vector<std::uint32_t> by_region;
  std::vector<std::uint32_t> places_by_region;  ///< The `place` of each of those.

  std::uint32_t outward_components = 0;
  std::vector<bool> meets_missing;  ///< By component.
  CostMatrix table;  ///< From each exit to each node. So each row starts with the costs to the exits.
};

}  // namespace maniple::nav
