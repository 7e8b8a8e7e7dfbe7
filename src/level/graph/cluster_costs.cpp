// Makes the table of a cluster, and reads walks out of it.

#include <algorithm>
#include <bit>
#include <deque>

#include "level/graph/graph.hpp"

namespace maniple::nav {
namespace {

constexpr std::size_t kMostTableCosts = 400'000;
/// Up to this cost, adding `kLeastEdge` still changes a float, so costs fall strictly along a walk to an
/// exit.
constexpr float kHighestTableCost = 1 << 17;

/// Bellman-Ford relaxation, for all the exits at once. Each node relaxes the other nodes of its region.
CostMatrix make_table(const Cluster& cluster, const ClusterCosts& costs) {
  const std::uint32_t places = cluster.places;
  CostMatrix table(places, cluster.exits());
  std::deque<std::uint32_t> pending;
  std::vector<std::uint8_t> is_pending(cluster.nodes.size());
  for (std::uint32_t exit = 0; exit < cluster.exits(); ++exit) {
    cost_at(table[exit], exit) = 0;
    pending.push_back(exit);
  }
  for (; !pending.empty(); pending.pop_front()) {
    is_pending[pending.front()] = 0;
    const ClusterNode& from = cluster.nodes[pending.front()];
    const CostBlock* steps = costs.steps_from(pending.front());
    for (const std::uint32_t number : cluster.nodes_of(cluster.regions[from.region])) {
      const ClusterNode& to = cluster.nodes[number];
      const float step = cost_at(steps, to.column);
      // A region's edges are already its shortest walks, so only the twin in the next region can gain.
      if (relax_row(table[to.place], table[from.place], table.stride(), step) && to.twin != number &&
          std::exchange(is_pending[to.twin], 1) == 0)
        pending.push_back(to.twin);
    }
  }
  const auto is_too_costly = [](const CostBlock& block) {
    return std::ranges::any_of(block,
                               [](float cost) { return cost > kHighestTableCost && cost < kUnreachable; });
  };
  if (std::ranges::any_of(table.blocks(), is_too_costly)) return {};
  // Transpose the table, because a path is read along one exit's costs.
  CostMatrix by_exit(cluster.exits(), places);
  for (std::uint32_t exit = 0; exit < cluster.exits(); ++exit) {
    for (std::uint32_t place = 0; place < places; ++place)
      cost_at(by_exit[exit], place) = cost_at(table[place], exit);
  }
  return by_exit;
}

}  // namespace

const ClusterCosts& costs_of(const NavMesh& mesh, const ClusterCell& cell) {
  const Cluster& cluster = *cell.cluster;
  return cluster.costs.get([&](ClusterCosts& costs) {
    costs.cluster = &cluster;
    costs.edges.reserve(cluster.regions.size());
    for (std::size_t tile = 0; tile < kClusterTiles; ++tile) {
      if (!cluster.tiles[tile]) continue;
      for (const CostMatrix& matrix :
           edge_costs(mesh, mesh.tiles.find(first_tile_of(cell.key) + offset_in_cluster(tile))))
        costs.edges.push_back(matrix[0]);
    }
    if (std::size_t{cluster.places} * cluster.exits() <= kMostTableCosts)
      costs.table = make_table(cluster, costs);
  });
}

std::array<std::uint32_t, 2> ClusterCosts::next_edge(std::uint32_t node, std::uint32_t exit) const {
  const float here = cost_to_exit(node, exit);
  std::array<std::uint32_t, 2> best = {node, exit};
  float least = kUnreachable;
  for (const std::uint32_t from : {cluster->nodes[node].twin, node}) {
    const ClusterRegion& region = cluster->regions[cluster->nodes[from].region];
    const CostBlock* steps = steps_from(from);
    // The bits of non-negative floats sort as the floats do, so the least key is found without a branch.
    std::uint64_t best_key = ~std::uint64_t{0};
    for (std::uint32_t column = 0; column < region.count; ++column) {
      const std::uint32_t place = cluster->places_by_region[region.first + column];
      const float rest = cost_at(table[exit], place);
      const std::uint64_t is_barred = static_cast<std::uint64_t>(place < cluster->exits() && place != exit) |
                                      static_cast<std::uint64_t>(rest >= here);
      const std::uint64_t bits = std::bit_cast<std::uint32_t>(cost_at(steps, column) + rest);
      best_key = std::min(best_key, is_barred << 63U | bits << 32U | column);
    }
    if (const auto cost = std::bit_cast<float>(static_cast<std::uint32_t>(best_key >> 32U));
        best_key >> 63U == 0 && cost < least) {
      least = cost;
      best = {from, cluster->by_region[region.first + static_cast<std::uint32_t>(best_key)]};
    }
    if (least <= here) break;
  }
  return best;
}

}  // namespace maniple::nav
