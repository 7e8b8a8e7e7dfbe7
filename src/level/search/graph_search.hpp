// A* over the graph of regions, from the goal outwards. It crosses a cluster in one step, unless the cluster
// holds both ends or is near a query's entrance costs. The search can be paused, resumed and aimed at one
// start after another: Silver's reverse resumable A* (2005).
#pragma once

#include <cstdint>
#include <vector>

#include "level/graph/graph.hpp"
#include "level/search/corridor_search.hpp"
#include "terrain/path_finder.hpp"

namespace maniple::nav {

/// A path through the graph's nodes, up to its first link.
struct CoarsePath {
  struct Leg {
    PolygonPoint from;  ///< In the region that the leg crosses.
    float length = 0;
  };

  std::vector<Leg> legs;  ///< All but the first leg, which begins at the start.
  float first_length = 0;
  Crossing crossing;
  float cost = 0;       ///< All the way to the goal.
  bool is_cut = false;  ///< The last leg stands for all the rest, and cannot be walked as it is.
};

inline TileKey cluster_key_at(Vec3 point) { return cluster_of(tile_near(point_of(point))); }

class GraphSearch {
 public:
  explicit GraphSearch(CorridorSearch& corridors) : corridors_(corridors) {}

  /// The estimates are multiplied by `weight`, and a path costs at most that many times the least. With
  /// `is_far` the search is quicker, and cannot be aimed at a start in the goal's cluster.
  void begin(const NavMesh& mesh, const PolygonPoint& goal, float weight, const EntranceCosts* costs,
             bool is_far);
  bool can_aim_at(Vec3 start) const {
    return visits_[0].is_expanded || cluster_key_at(start) != visits_[0].cell->key;
  }
  void aim_at(const PolygonPoint& start);
  /// Searches until the start's path is known, or with `for_all` every start's. False if `work` reached
  /// `most_work` first.
  bool run(std::uint32_t most_work, bool for_all = false);
  /// Call after a run that finished. False if there is no path. The last leg may stand for the whole path
  /// beyond `horizon` metres, including its links.
  bool read(CoarsePath& path, float horizon = kEndless) const;

  /// After a run that did not finish: about the least that the path can cost.
  float least_cost() const { return open_.least(); }
  /// Since `begin`.
  std::uint32_t work() const { return work_; }

 private:
  class Reader;

  /// A cluster that the search has reached.
  struct Visit {
    const ClusterCell* cell = nullptr;
    const Cluster* cluster = nullptr;
    const ClusterCosts* costs = nullptr;
    const Transits* transits = nullptr;  ///< Null until the cluster has its group, and if it `is_expanded`.
    /// In `group_of_`: one group for each region if `is_expanded`, or else one.
    std::uint32_t first_group = 0;
    std::uint32_t last_entry = kNone;
    /// The cluster's blocks in `start_costs_`, if it is near the start.
    std::uint32_t first_start_cost = kNone;
    bool is_expanded = false;  ///< The cluster is searched region by region.
    /// The direction from the start's cluster, until those blocks are filled in.
    std::uint8_t pending_dir = kSelf;
  };

  /// A node of a cluster that has been visited.
  struct NodeRef {
    std::uint32_t visit = 0;
    std::uint32_t node = 0;
  };

  /// The nodes that one step leads to: those of a region, or the transit exits of a cluster. Their costs are
  /// lowered all at once, and only the best of them is in the open list.
  struct Group {
    std::uint32_t visit = 0;
    std::uint32_t first = 0;  ///< The group's blocks in `reached_` and in `estimates_`.
    std::span<const std::uint32_t> nodes;
    std::uint32_t aim = 0;       ///< The `aim_` that the estimates were made for.
    float least = kUnreachable;  ///< The group's key in the open list.
  };

  /// Records that the search entered a group by one of its nodes.
  struct Entry {
    NodeRef at;
    float cost = 0;
    NodeRef from;                   ///< That node's twin, or the other end of its link.
    std::uint32_t earlier = kNone;  ///< The previous entry of the same visit.
    bool is_from_goal = false;      ///< `from` is an exit of the goal's cluster, reached by the table.
  };

  bool has_costs_in(TileKey cluster) const;
  std::uint32_t visit(std::uint32_t cluster, bool must_expand = false);
  std::uint32_t group(std::uint32_t visit, std::uint32_t region);
  const Cluster& cluster_of(NodeRef at) const { return *visits_[at.visit].cluster; }
  PolygonPoint place_of(NodeRef at) const;
  const LinkEnd& link_end_at(NodeRef at) const;
  std::uint32_t cluster_at(PolygonRef polygon) const;
  std::uint32_t region_at(const Cluster& cluster, PolygonRef polygon) const;
  std::uint32_t add_group(std::uint32_t visit, std::span<const std::uint32_t> nodes);
  /// The costs from a node to its group, and its own column there or `kNone`.
  std::pair<const CostBlock*, std::uint32_t> steps_from(NodeRef at) const;

  void seed(std::uint32_t region);
  void flood_from(const PolygonPoint& from, const PolygonPoint* also);
  CostBlock* add_start_costs(std::uint32_t visit);
  float start_cost_at(NodeRef at) const {
    return cost_at(&start_costs_[visits_[at.visit].first_start_cost], at.node);
  }
  void propagate_start_costs();
  void propagate_into(Visit& next);
  void try_complete_path(std::uint32_t entry);

  void estimate(Group& group);
  void reopen(std::uint32_t group);
  void settle_best(std::uint32_t group);
  void take_link(NodeRef end, float cost, bool is_from_goal);
  float cost_from_outside(NodeRef at) const;
  void enter(NodeRef at, float cost, NodeRef from, bool is_from_goal);

  CorridorSearch& corridors_;
  const NavMesh* mesh_ = nullptr;
  const EntranceCosts* costs_ = nullptr;
  float weight_ = 1;
  PolygonPoint goal_;
  PolygonPoint start_;
  std::uint32_t aim_ = 0;  ///< Counts the calls of `aim_at`.
  float least_rate_ = 1;
  float full_rate_ = 0;  ///< m round the start in which nothing costs less than 1
  std::uint32_t start_visit_ = 0;
  float best_ = kUnreachable;
  std::uint32_t best_entry_ = kNone;  ///< `kNone` if the best way stays in the start's region.
  std::uint32_t work_ = 0;

  std::vector<Visit> visits_;
  /// By cluster. Never cleared, so valid only if that visit names the cluster.
  std::vector<std::uint32_t> visit_of_;
  std::vector<Group> groups_;
  std::vector<std::uint32_t> group_of_;
  std::vector<Entry> entries_;
  std::vector<CostBlock> reached_;    ///< The least costs from the goal so far.
  std::vector<CostBlock> estimates_;  ///< To the start; `kUnreachable` once a node is settled.
  OpenList open_;
  std::vector<CostBlock> start_costs_;  ///< The costs from the start to nodes near it.
  std::vector<std::uint32_t> near_start_;
  std::vector<float> to_goal_;        ///< The costs from the nodes of the goal's region.
  std::vector<std::uint32_t> exits_;  ///< Of the goal's cluster.
  std::vector<float> flooded_;        ///< The costs from the start to the nodes of its region.
  std::vector<GraphNode> targets_;
  std::vector<std::uint32_t> numbers_;
  mutable std::vector<std::array<std::uint32_t, 2>> edges_;  ///< For the `Reader`.
};

}  // namespace maniple::nav
