// A* over the graph of regions, from the goal outwards. It crosses a cluster in one step, unless that holds
// both ends or is near costs from outside. It can stop and go on, and be turned towards one start after
// another: Silver's reverse resumable A* (2005).
#pragma once

#include <cstdint>
#include <vector>

#include "level/graph/graph.hpp"
#include "level/search/corridor_search.hpp"
#include "terrain/path_finder.hpp"

namespace maniple::nav {

/// A path as the graph has it, up to its first link.
struct CoarsePath {
  struct Leg {
    InPolygon from;  ///< In the region that the leg crosses.
    float length = 0;
  };

  std::vector<Leg> legs;  ///< After the first, which starts at the start.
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
  void begin(const NavMesh& mesh, const InPolygon& goal, float weight, const EntranceCosts* costs,
             bool is_far);
  bool can_aim_at(Vec3 start) const {
    return visits_[0].is_open || cluster_key_at(start) != visits_[0].slot->key;
  }
  void aim_at(const InPolygon& start);
  /// Until the start's path is known, or every start's. False if it stopped because its `work` reached
  /// `most_work`.
  bool run(std::uint32_t most_work, bool for_all = false);
  /// After a run that finished. False if there is no path. Its last leg may stand for all that is left after
  /// `horizon` metres, links and all.
  bool read(CoarsePath& path, float horizon = kEndless) const;

  /// After a run that did not finish: about the least that the path can cost.
  float least_cost() const { return open_.least(); }
  /// Since `begin`.
  std::uint32_t work() const { return work_; }

 private:
  class Reader;

  /// A cluster that the search has come to.
  struct Visit {
    const ClusterSlot* slot = nullptr;
    const Cluster* cluster = nullptr;
    std::uint32_t first_group = 0;  ///< In `group_of_`: one for each region if it is open, or else one.
    std::uint32_t last_entry = kNone;
    std::uint32_t first_finish = kNone;  ///< Its blocks in `finish_`, if it is near the start.
    bool is_open = false;                ///< It is searched region by region.
    std::uint8_t unspread_way = kHere;   ///< From the start's cluster, while those blocks are not filled in.
  };

  /// A node of a cluster that has been visited.
  struct At {
    std::uint32_t visit = 0;
    std::uint32_t node = 0;
  };

  /// The nodes that one step leads to: those of a region, or the transit exits of a cluster. Their costs are
  /// lowered all at once, and only the best of them is in the open list.
  struct Group {
    std::uint32_t visit = 0;
    std::uint32_t first = 0;  ///< Its blocks in `reached_` and in `estimates_`.
    std::span<const std::uint32_t> nodes;
    std::uint32_t aim = 0;  ///< That its estimates are for.
    float least = kNoWay;   ///< As the open list has it.
  };

  /// The search came into a group by one of its nodes.
  struct Entry {
    At at;
    float cost = 0;
    At from;                        ///< That node's twin, or the other end of its link.
    std::uint32_t earlier = kNone;  ///< Of the same visit.
    bool is_from_goal = false;      ///< `from` is an exit of the goal's cluster, reached by the table.
  };

  bool has_costs_in(TileKey cluster) const;
  std::uint32_t visit(std::uint32_t cluster, bool must_open = false);
  std::uint32_t group(std::uint32_t visit, std::uint32_t region);
  const Cluster& cluster_of(At at) const { return *visits_[at.visit].cluster; }
  InPolygon place_of(At at) const;
  const LinkEnd& link_end_at(At at) const;
  std::uint32_t cluster_at(PolygonRef polygon) const;
  std::uint32_t region_at(const Cluster& cluster, PolygonRef polygon) const;
  std::uint32_t add_group(std::uint32_t visit, std::span<const std::uint32_t> nodes);
  /// The costs from a node to its group, and its own column there or `kNone`.
  std::pair<const CostBlock*, std::uint32_t> steps_from(At at) const;

  void seed(std::uint32_t region);
  void flood_from(const InPolygon& from, const InPolygon* also);
  CostBlock* add_finish(std::uint32_t visit);
  float finish_at(At at) const { return cost_at(&finish_[visits_[at.visit].first_finish], at.node); }
  void spread_finish();
  void spread_into(Visit& next);
  void try_finish(std::uint32_t entry);

  void estimate(Group& group);
  void reopen(std::uint32_t group);
  void settle_best(std::uint32_t group);
  void take_link(At end, float cost, bool is_from_goal);
  float cost_from_outside(At at) const;
  void enter(At at, float cost, At from, bool is_from_goal);

  CorridorSearch& corridors_;
  const NavMesh* mesh_ = nullptr;
  const EntranceCosts* costs_ = nullptr;
  float weight_ = 1;
  InPolygon goal_;
  InPolygon start_;
  std::uint32_t aim_ = 0;  ///< Counts the starts.
  float least_rate_ = 1;
  float full_rate_ = 0;  ///< m round the start in which nothing costs less than 1
  std::uint32_t start_visit_ = 0;
  float best_ = kNoWay;
  std::uint32_t best_entry_ = kNone;  ///< `kNone` if the best way stays in the start's region.
  std::uint32_t work_ = 0;

  std::vector<Visit> visits_;
  std::vector<std::uint32_t> visit_of_;  ///< By cluster; right only if that visit is of the cluster.
  std::vector<Group> groups_;
  std::vector<std::uint32_t> group_of_;
  std::vector<Entry> entries_;
  std::vector<CostBlock> reached_;    ///< The least costs from the goal so far.
  std::vector<CostBlock> estimates_;  ///< To the start; `kNoWay` once a node is settled.
  OpenList open_;
  std::vector<CostBlock> finish_;  ///< The costs from the start to nodes near it.
  std::vector<std::uint32_t> near_start_;
  std::vector<float> to_goal_;        ///< From the nodes of the goal's region.
  std::vector<std::uint32_t> exits_;  ///< Of the goal's cluster.
  std::vector<float> flooded_;        ///< From the start to the nodes of its region.
  std::vector<GraphNode> targets_;
  std::vector<std::uint32_t> numbers_;
  mutable std::vector<std::array<std::uint32_t, 2>> edges_;  ///< For the `Reader`.
};

}  // namespace maniple::nav
