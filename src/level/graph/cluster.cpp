#include "level/graph/cluster.hpp"

#include <algorithm>
#include <tuple>

#include "level/geometry/disjoint_sets.hpp"

namespace maniple::nav {
namespace {

/// A node of a tile, and where it goes in the cluster's order.
struct NodeOrder {
  /// One of the four directions; then come the ends of links, and then all other nodes.
  std::uint8_t side = 0;
  std::uint8_t tile = 0;
  std::uint32_t rank = 0;
  std::uint32_t local = 0;

  friend auto operator<=>(const NodeOrder&, const NodeOrder&) = default;
};

bool leaves_cluster(std::size_t tile, std::uint8_t dir) {
  return cluster_of(offset_in_cluster(tile) + kDirections[dir]) != TileKey{};
}

/// Fills in the regions, and returns the nodes in their order.
std::vector<NodeOrder> gather_tiles(Cluster& cluster) {
  std::vector<NodeOrder> order;
  for (std::uint8_t tile = 0; tile < kClusterTiles; ++tile) {
    cluster.first_region[tile] = static_cast<std::uint32_t>(cluster.regions.size());
    const TileGraph* graph = cluster.tiles[tile].get();
    if (graph == nullptr) continue;
    for (const GraphRegion& region : graph->regions) {
      cluster.regions.push_back({static_cast<std::uint32_t>(order.size()) + region.first_node, region.nodes,
                                 0, region.first_node, tile});
    }
    for (std::uint32_t local = 0; local < graph->nodes.size(); ++local) {
      const GraphNode& node = graph->nodes[local];
      const bool is_exit = node.dir == kByLink || leaves_cluster(tile, node.dir);
      order.push_back(is_exit ? NodeOrder{std::min(node.dir, kSelf), tile, node.twin, local}
                              : NodeOrder{kSelf + 1, tile, local, local});
    }
  }
  std::ranges::sort(order);
  return order;
}

void place_nodes(Cluster& cluster, std::span<const NodeOrder> order) {
  cluster.by_region.resize(order.size());
  cluster.nodes.reserve(order.size());
  for (const auto& [side, tile, rank, local] : order) {
    const GraphNode& source = cluster.tiles[tile]->nodes[local];
    const std::uint32_t region = cluster.first_region[tile] + source.region;
    const std::uint32_t column = local - cluster.regions[region].first_in_tile;
    const auto number = static_cast<std::uint32_t>(cluster.nodes.size());
    const TileKey place = offset_in_cluster(tile);
    const Vec2 corner = Vec2{static_cast<float>(place.x), static_cast<float>(place.z)} * kTileSide;
    cluster.by_region[cluster.regions[region].first + column] = number;
    cluster.nodes.push_back(
        {corner + flat(at_height(source.offset, 0)), source.polygon, region, column, number});
    for (std::size_t later = side + 1U; later < cluster.first_exit.size(); ++later)
      ++cluster.first_exit[later];
  }
}

/// Sets each node's `twin` and `place`, and returns the number of places.
std::uint32_t pair_twins(Cluster& cluster) {
  using Seam = std::tuple<std::uint8_t, std::uint8_t, std::uint32_t, std::uint32_t>;
  std::vector<Seam> seams;  // The lower tile, its direction, the index on the border, and a node there.
  for (std::uint32_t number = cluster.exits(); number < cluster.nodes.size(); ++number) {
    ClusterNode& node = cluster.nodes[number];
    const ClusterRegion& region = cluster.regions[node.region];
    const GraphNode& source = cluster.source_of(number);
    if (source.dir == kSelf) {
      node.twin = cluster.by_region[region.first - region.first_in_tile + source.twin];
      continue;
    }
    const std::uint8_t other = number_in_cluster(offset_in_cluster(region.tile) + kDirections[source.dir]);
    seams.emplace_back(std::min(region.tile, other), source.dir | 1U, source.twin, number);
  }
  std::ranges::sort(seams);
  for (std::size_t i = 0; i < seams.size(); ++i)
    cluster.nodes[std::get<3>(seams[i])].twin = std::get<3>(seams[i ^ 1U]);

  std::uint32_t places = 0;
  for (std::uint32_t number = 0; number < cluster.nodes.size(); ++number) {
    ClusterNode& node = cluster.nodes[number];
    node.place = node.twin < number ? cluster.nodes[node.twin].place : places++;
  }
  cluster.places_by_region.reserve(cluster.nodes.size());
  for (const std::uint32_t node : cluster.by_region)
    cluster.places_by_region.push_back(cluster.nodes[node].place);
  return places;
}

void number_components(Cluster& cluster) {
  DisjointSets sets(cluster.regions.size());
  for (const ClusterNode& node : cluster.nodes) sets.unite(node.region, cluster.nodes[node.twin].region);
  std::vector<std::uint32_t> numbers(cluster.regions.size(), kNone);
  std::uint32_t count = 0;
  const auto number_of = [&](std::uint32_t region) {
    std::uint32_t& number = numbers[sets.root_of(region)];
    return number == kNone ? number = count++ : number;
  };
  for (std::uint32_t exit = 0; exit < cluster.first_exit[kSelf]; ++exit)
    number_of(cluster.nodes[exit].region);
  cluster.outward_components = count;
  for (std::uint32_t number = 0; number < numbers.size(); ++number) {
    ClusterRegion& region = cluster.regions[number];
    region.component = number_of(number);
    cluster.meets_missing.resize(count);
    if (cluster.tiles[region.tile]->regions[number - cluster.first_region[region.tile]].meets_missing)
      cluster.meets_missing[region.component] = true;
  }
}

}  // namespace

Cluster::Cluster(Tiles graphs) : tiles(std::move(graphs)) {
  place_nodes(*this, gather_tiles(*this));
  places = pair_twins(*this);
  number_components(*this);
}

}  // namespace maniple::nav
