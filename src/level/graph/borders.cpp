#include "level/graph/borders.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "level/graph/graph.hpp"
#include "level/navmesh/update/incremental.hpp"

namespace maniple::nav {
namespace {

// How much longer a walk across two clusters may get by using only the transit places of their border.
constexpr float kLoss = 0.4F;
constexpr float kLossShare = 0.008F;

/// The cost of the best walk from each exit of one cluster, over their border, to each exit of the next.
class CrossingCosts {
 public:
  CrossingCosts(const ClusterCosts& low, std::uint8_t dir, const ClusterCosts& high)
      : low_(low),
        high_(high),
        low_first_(low.cluster->first_exit[dir]),
        high_first_(high.cluster->first_exit[dir ^ 1U]),
        costs_(low.cluster->exits(), high.cluster->exits()) {}

  float cost(std::uint32_t from, std::uint32_t to) const { return cost_at(costs_[from], to); }
  float cost_by(std::uint32_t place, std::uint32_t from, std::uint32_t to) const {
    return cost_at(high_.table[high_first_ + place], to) + cost_at(low_.table[low_first_ + place], from);
  }

  void cross_at(std::uint32_t place) {
    for (std::uint32_t exit = 0; exit < low_.cluster->exits(); ++exit) {
      const float step = cost_at(low_.table[low_first_ + place], exit);
      if (step < kUnreachable)
        relax_row(costs_[exit], high_.table[high_first_ + place], costs_.stride(), step);
    }
  }

  /// A walk that starts or ends on the border need not cross it at all.
  void keep_to_one_side(std::uint32_t place) {
    relax_row(costs_[low_first_ + place], high_.table[high_first_ + place], costs_.stride(), 0);
    for (std::uint32_t exit = 0; exit < low_.cluster->exits(); ++exit) {
      float& least = cost_at(costs_[exit], high_first_ + place);
      least = std::min(least, cost_at(low_.table[low_first_ + place], exit));
    }
  }

 private:
  const ClusterCosts& low_;
  const ClusterCosts& high_;
  std::uint32_t low_first_;
  std::uint32_t high_first_;
  CostMatrix costs_;
};

// A greedy set cover: for each walk that the chosen places make too long, add that walk's best place.
std::vector<std::uint32_t> transit_places(const ClusterCosts& low, std::uint8_t dir,
                                          const ClusterCosts& high) {
  std::vector<std::uint32_t> all(low.cluster->first_exit[dir + 1] - low.cluster->first_exit[dir]);
  std::iota(all.begin(), all.end(), 0U);
  if (!low.has_table() || !high.has_table()) return all;
  CrossingCosts best(low, dir, high);
  CrossingCosts served(low, dir, high);
  for (const std::uint32_t place : all) {
    best.cross_at(place);
    served.keep_to_one_side(place);
  }
  std::vector<std::uint32_t> chosen;
  // The worst walks come first, since the places that they need serve many other walks too.
  for (const float times : {16.0F, 4.0F, 1.0F}) {
    for (std::uint32_t from = 0; from < low.cluster->exits(); ++from) {
      for (std::uint32_t to = 0; to < high.cluster->exits(); ++to) {
        if (served.cost(from, to) <= best.cost(from, to) * (1 + times * kLossShare) + times * kLoss) continue;
        chosen.push_back(
            std::ranges::min(all, {}, [&](std::uint32_t place) { return best.cost_by(place, from, to); }));
        served.cross_at(chosen.back());
      }
    }
  }
  std::ranges::sort(chosen);
  return chosen;
}

std::span<const std::uint32_t> places_towards(const NavMesh& mesh, const ClusterCell& cell,
                                              std::uint8_t dir) {
  if (cell.cluster->first_exit[dir] == cell.cluster->first_exit[dir + 1]) return {};
  return cell.borders->places[dir]->get([&](std::vector<std::uint32_t>& places) {
    const ClusterCell& next = mesh.graph->clusters[cell.next[dir]];
    const bool is_lower = dir % 2 == 1;
    const ClusterCosts& low = costs_of(mesh, is_lower ? cell : next);
    const ClusterCosts& high = costs_of(mesh, is_lower ? next : cell);
    places = transit_places(low, dir | 1U, high);
  });
}

void choose_transits(const NavMesh& mesh, const ClusterCell& cell, Transits& transits) {
  const Cluster& cluster = *cell.cluster;
  transits.rows.assign(cluster.exits(), kNone);
  const auto add = [&](std::uint32_t exit) {
    transits.rows[exit] = static_cast<std::uint32_t>(transits.exits.size());
    transits.exits.push_back(exit);
    transits.offsets.push_back(cluster.nodes[exit].offset);
  };
  for (std::uint8_t dir = 0; dir < kSelf; ++dir) {
    for (const std::uint32_t place : places_towards(mesh, cell, dir)) add(cluster.first_exit[dir] + place);
  }
  for (std::uint32_t exit = cluster.first_exit[kSelf]; exit < cluster.exits(); ++exit) add(exit);
  const ClusterCosts& costs = costs_of(mesh, cell);
  if (!costs.has_table()) return;
  transits.costs = CostMatrix(cluster.exits(), transits.exits.size());
  auto next_row = static_cast<std::uint32_t>(transits.exits.size());
  for (std::uint32_t exit = 0; exit < cluster.exits(); ++exit) {
    std::uint32_t& row = transits.rows[exit];
    if (row == kNone) row = next_row++;
    for (std::size_t column = 0; column < transits.exits.size(); ++column)
      cost_at(transits.costs[row], column) = costs.cost_to_exit(transits.exits[column], exit);
  }
}

}  // namespace

Borders::Borders(const Cluster& cluster, const std::array<const Cluster*, 4>& next, Places shared)
    : places(std::move(shared)) {
  const auto component_at = [](const Cluster& of, std::uint32_t exit) {
    return of.regions[of.nodes[exit].region].component;
  };
  for (std::uint8_t dir = 1; dir < kSelf; dir += 2) {
    const std::uint32_t first = cluster.first_exit[dir];
    for (std::uint32_t exit = first; exit < cluster.first_exit[dir + 1]; ++exit) {
      const std::uint32_t twin = next[dir]->first_exit[dir ^ 1U] + exit - first;
      joins.push_back({component_at(cluster, exit), dir, component_at(*next[dir], twin)});
    }
  }
  sort_unique(joins);
}

const Transits& transits_of(const NavMesh& mesh, const ClusterCell& cell) {
  return cell.borders->transits.get([&](Transits& transits) { choose_transits(mesh, cell, transits); });
}

}  // namespace maniple::nav
