#include "level/graph/borders.hpp"

#include <algorithm>
#include <numeric>

#include "level/navmesh/update/incremental.hpp"

namespace maniple::nav {
namespace {

// How much longer a walk across two clusters may get by using only the transit places of their border.
constexpr float kLoss = 0.4F;
constexpr float kLossShare = 0.008F;

/// The cost of the best walk from each exit of one cluster, over their border, to each exit of the next.
class CrossingCosts {
 public:
  CrossingCosts(const Cluster& low, std::uint8_t dir, const Cluster& high)
      : low_(low),
        high_(high),
        low_first_(low.first_exit[dir]),
        high_first_(high.first_exit[dir ^ 1U]),
        costs_(low.exits(), high.exits()) {}

  float cost(std::uint32_t from, std::uint32_t to) const { return cost_at(costs_[from], to); }
  float cost_by(std::uint32_t place, std::uint32_t from, std::uint32_t to) const {
    return cost_at(high_.table[high_first_ + place], to) + cost_at(low_.table[low_first_ + place], from);
  }

  void cross_at(std::uint32_t place) {
    for (std::uint32_t exit = 0; exit < low_.exits(); ++exit) {
      const float step = cost_at(low_.table[low_first_ + place], exit);
      if (step < kUnreachable)
        relax_row(costs_[exit], high_.table[high_first_ + place], costs_.stride(), step);
    }
  }

  /// A walk that starts or ends on the border need not cross it at all.
  void keep_to_one_side(std::uint32_t place) {
    relax_row(costs_[low_first_ + place], high_.table[high_first_ + place], costs_.stride(), 0);
    for (std::uint32_t exit = 0; exit < low_.exits(); ++exit) {
      float& least = cost_at(costs_[exit], high_first_ + place);
      least = std::min(least, cost_at(low_.table[low_first_ + place], exit));
    }
  }

 private:
  const Cluster& low_;
  const Cluster& high_;
  std::uint32_t low_first_;
  std::uint32_t high_first_;
  CostMatrix costs_;
};

}  // namespace

// A greedy set cover: for each walk that the chosen places make too long, add that walk's best place.
std::vector<std::uint32_t> transit_places(const Cluster& low, std::uint8_t dir, const Cluster& high) {
  std::vector<std::uint32_t> all(low.first_exit[dir + 1] - low.first_exit[dir]);
  std::iota(all.begin(), all.end(), 0U);
  if (all.empty() || !low.has_table() || !high.has_table()) return all;
  CrossingCosts best(low, dir, high);
  CrossingCosts served(low, dir, high);
  for (const std::uint32_t place : all) {
    best.cross_at(place);
    served.keep_to_one_side(place);
  }
  std::vector<std::uint32_t> chosen;
  // The worst walks come first, since the places that they need serve many other walks too.
  for (const float times : {16.0F, 4.0F, 1.0F}) {
    for (std::uint32_t from = 0; from < low.exits(); ++from) {
      for (std::uint32_t to = 0; to < high.exits(); ++to) {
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

Borders::Borders(const Cluster& cluster, const std::array<const Cluster*, 4>& next,
                 const std::array<std::span<const std::uint32_t>, 4>& transit) {
  rows.assign(cluster.exits(), kNone);
  const auto add = [&](std::uint32_t exit) {
    rows[exit] = static_cast<std::uint32_t>(transits.size());
    transits.push_back(exit);
    offsets.push_back(cluster.nodes[exit].offset);
  };
  const auto component_at = [](const Cluster& of, std::uint32_t exit) {
    return of.regions[of.nodes[exit].region].component;
  };
  for (std::uint8_t dir = 0; dir < kSelf; ++dir) {
    const std::uint32_t first = cluster.first_exit[dir];
    places[dir].assign(transit[dir].begin(), transit[dir].end());
    for (const std::uint32_t place : transit[dir]) add(first + place);
    for (std::uint32_t exit = first; dir % 2 == 1 && exit < cluster.first_exit[dir + 1]; ++exit) {
      const std::uint32_t twin = next[dir]->first_exit[dir ^ 1U] + exit - first;
      joins.push_back({component_at(cluster, exit), dir, component_at(*next[dir], twin)});
    }
  }
  for (std::uint32_t exit = cluster.first_exit[kSelf]; exit < cluster.exits(); ++exit) add(exit);
  sort_unique(joins);
  if (!cluster.has_table()) return;
  costs = CostMatrix(cluster.exits(), transits.size());
  auto next_row = static_cast<std::uint32_t>(transits.size());
  for (std::uint32_t exit = 0; exit < cluster.exits(); ++exit) {
    if (rows[exit] == kNone) rows[exit] = next_row++;
    for (std::size_t column = 0; column < transits.size(); ++column)
      cost_at(costs[rows[exit]], column) = cluster.cost_to_exit(transits[column], exit);
  }
}

}  // namespace maniple::nav
