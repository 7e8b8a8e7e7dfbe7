// Reads a path out of a finished `GraphSearch`.
#include <algorithm>
#include <ranges>

#include "base/prefetch.hpp"
#include "level/search/graph_search.hpp"

namespace maniple::nav {

/// Follows the entries from the start to the goal, and the tables across the clusters between them.
class GraphSearch::Reader {
 public:
  Reader(const GraphSearch& search, CoarsePath& path, float horizon)
      : search_(search), mesh_(*search.mesh_), path_(path), horizon_(horizon), cost_left_(path.cost) {}

  void read() {
    leave_start(search_.entries_[search_.best_entry_].at);
    for (std::uint32_t entry = search_.best_entry_; entry != kNone && !path_.is_cut;) {
      const NodeRef from = search_.entries_[entry].from;
      if (search_.cluster_of(from).dir_of(from.node) == kByLink) add_link(search_.link_end_at(from));
      if (search_.entries_[entry].is_from_goal) {
        reach_goal(from);
        return;
      }
      const auto [source, cost] = source_of(from);
      entry = source;
      if (search_.visits_[from.visit].is_expanded) {
        add_leg(from, cost);
      } else {
        cross_cluster(from, search_.entries_[entry].at.node);
      }
    }
  }

 private:
  /// The entry from which the search reached a node most cheaply, or `kNone` for the goal; and the cost from
  /// there.
  std::pair<std::uint32_t, float> source_of(NodeRef at) const {
    const Visit& visit = search_.visits_[at.visit];
    const std::uint32_t region = visit.is_expanded ? visit.cluster->nodes[at.node].region : 0;
    const std::uint32_t column = search_.steps_from(at).second;
    const Group& group = search_.groups_[search_.group_of_[visit.first_group + region]];
    const float reached = cost_at(&search_.reached_[group.first], column);
    for (std::uint32_t number = visit.last_entry; number != kNone;
         number = search_.entries_[number].earlier) {
      const Entry& entry = search_.entries_[number];
      if (entry.at.node == at.node ||
          (visit.is_expanded && visit.cluster->nodes[entry.at.node].region != region))
        continue;
      const float step = cost_at(search_.steps_from(entry.at).first, column);
      if (step + entry.cost == reached) return {number, step};
    }
    return {kNone, reached};
  }

  void add_leg(NodeRef from, float cost) {
    const PolygonPoint place = search_.place_of(from);
    const float length = mesh_.has_costs ? cost / mesh_.polygon(place.polygon).cost : cost;
    if (path_.crossing.link) {
      path_.crossing.beyond += length;
      return;
    }
    path_.is_cut = walked_ >= horizon_ && cost_left_ >= horizon_;
    path_.legs.push_back({place, path_.is_cut ? cost_left_ : length});
    walked_ += length;
    cost_left_ -= cost;
  }

  void add_link(const LinkEnd& far_end) {
    const auto& [link, ends] = mesh_.graph->links.find(far_end.link);
    const Vec3 from = ends[far_end.is_second ? 0 : 1].on.at;
    const Vec3 to = ends[far_end.is_second ? 1 : 0].on.at;
    if (path_.crossing.link) {
      path_.crossing.beyond += distance_3d(from, to);
    } else {
      path_.crossing = {link.id, from, to, link.speed, 0};
    }
  }

  void cross_cluster(NodeRef from, std::uint32_t exit) {
    const Cluster& cluster = search_.cluster_of(from);
    const ClusterCosts& walks = *search_.visits_[from.visit].costs;
    if (walks.has_table()) prefetch(std::span(walks.table[exit], walks.table.stride()));
    prefetch(cluster.places_by_region);
    prefetch(cluster.by_region);
    prefetch(cluster.regions);
    while (from.node != exit && !path_.is_cut) {
      const auto [side, to] = walks.next_edge(from.node, exit);
      add_leg({from.visit, side}, walks.cost_to_exit(side, exit) - walks.cost_to_exit(to, exit));
      from.node = to;
    }
  }

  /// Adds the legs from an exit of the goal's cluster to the goal. The table leads only towards exits, so
  /// they are read backwards.
  void reach_goal(NodeRef exit) {
    const Cluster& cluster = search_.cluster_of(exit);
    const ClusterCosts& walks = *search_.visits_[exit.visit].costs;
    const std::span<const std::uint32_t> nodes =
        cluster.nodes_of(cluster.regions[search_.region_at(cluster, search_.goal_.polygon)]);
    const auto cost_by = [&](std::size_t i) {
      return walks.cost_to_exit(nodes[i], exit.node) + search_.to_goal_[i];
    };
    const std::size_t last = std::ranges::min(std::views::iota(std::size_t{0}, nodes.size()), {}, cost_by);
    edges_.clear();
    for (std::uint32_t node = nodes[last]; node != exit.node; node = edges_.back()[1])
      edges_.push_back(walks.next_edge(node, exit.node));
    for (auto edge = edges_.rbegin(); edge != edges_.rend() && !path_.is_cut; ++edge)
      add_leg({exit.visit, (*edge)[1]},
              walks.cost_to_exit((*edge)[0], exit.node) - walks.cost_to_exit((*edge)[1], exit.node));
    if (!path_.is_cut) add_leg({exit.visit, nodes[last]}, search_.to_goal_[last]);
  }

  /// Adds the legs from the start to a node of the start's cluster.
  void walk_to(NodeRef goal) {
    const Cluster& cluster = search_.cluster_of(goal);
    const ClusterCosts& walks = *search_.visits_[goal.visit].costs;
    const std::span<const std::uint32_t> nodes =
        cluster.nodes_of(cluster.regions[search_.region_at(cluster, search_.start_.polygon)]);
    const std::span<const float> costs = search_.flooded_;
    const float wanted = search_.start_cost_at(goal);
    auto first = static_cast<std::size_t>(std::ranges::find(nodes, goal.node) - nodes.begin());
    if (first == nodes.size() || costs[first] > wanted) {
      first = 0;
      while (walks.cost_to_exit(nodes[first], goal.node) + costs[first] > wanted) ++first;
    }
    walked_ = path_.first_length = costs[first] / mesh_.polygon(search_.start_.polygon).cost;
    cost_left_ -= costs[first];
    cross_cluster({goal.visit, nodes[first]}, goal.node);
  }

  void leave_start(NodeRef entry) {
    if (entry.visit == search_.start_visit_) {
      walk_to(entry);
      return;
    }
    const Visit& home = search_.visits_[search_.start_visit_];
    const Visit& next = search_.visits_[entry.visit];
    std::uint8_t dir = 0;
    while (home.cell->next[dir] != next.cell->next[kSelf]) ++dir;
    NodeRef exit = {search_.start_visit_, home.cluster->first_exit[dir]};
    NodeRef twin = {entry.visit, next.cluster->first_exit[dir ^ 1U]};
    while (next.costs->cost_to_exit(entry.node, twin.node) + search_.start_cost_at(exit) >
           search_.start_cost_at(entry)) {
      ++exit.node;
      ++twin.node;
    }
    walk_to(exit);
    cross_cluster(twin, entry.node);
  }

  const GraphSearch& search_;
  const NavMesh& mesh_;
  CoarsePath& path_;
  std::vector<std::array<std::uint32_t, 2>>& edges_ = search_.edges_;
  float horizon_;
  float cost_left_;
  float walked_ = 0;
};

bool GraphSearch::read(CoarsePath& path, float horizon) const {
  path.legs.clear();
  path.crossing = {};
  path.is_cut = false;
  path.cost = best_;
  path.first_length = best_ / mesh_->polygon(start_.polygon).cost;
  if (best_entry_ != kNone) Reader(*this, path, horizon).read();
  return best_ < kUnreachable;
}

}  // namespace maniple::nav
