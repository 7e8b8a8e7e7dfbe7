// Answers a path query by the cheapest search that can: islands for an unreachable goal, the exact search for
// a near goal, and the graph for the rest.
#pragma once

#include <memory>
#include <optional>

#include "level/search/graph_search.hpp"
#include "level/search/refiner.hpp"

namespace maniple::nav {

class LevelPathFinder final : public PathFinder {
 public:
  /// `mesh` must outlive the finder. Call `forget` whenever the navmesh is replaced.
  explicit LevelPathFinder(const std::shared_ptr<const NavMesh>& mesh) : mesh_(mesh) {}

  std::optional<Answer> find(const PathQuery& query, Path& path) override;
  bool advance(const PathQuery& query, bool for_all, std::uint32_t done) override;
  bool can_share(const PathQuery& query) const override;
  bool refine(Vec3 from, std::span<const Waypoint> via, Vec3 end, float horizon, Path& path) override;
  void measure(Vec3 from, std::span<const Vec3> goals, std::vector<float>& lengths) override;
  void bound_lengths(std::span<const Vec3> starts, std::span<const Vec3> goals,
                     std::vector<float>& lengths) override;
  bool has_costs() const override { return mesh_->has_costs; }
  std::array<float, 2> trace_both_ways(Vec3 from, Vec2 aside) override;
  Place nearest_reachable(Vec3 from, Vec3 to) override;
  bool find_chokepoints(float radius, Vec3 from, Waypoint to, std::vector<Chokepoint>& chokepoints) override;
  void forget() override {
    searched_.reset();
    nearest_.reset();
    asked_goals_.clear();
    located_goals_.clear();
  }
  std::uint32_t take_work() override;

 private:
  /// A query's ends, and whether both are on the surface.
  struct Ends {
    Answer found = Answer::no;
    MeshPoint start;
    MeshPoint goal;
    bool has_start = false;  ///< The start is on the surface; the goal may still be missing.
  };

  /// The last answer of `nearest_reachable`, which holds for any start on the same island.
  struct Nearest {
    Island island;
    Vec3 to;
    Vec3 place;
  };

  struct MeasuredGoal {
    PolygonPoint place;
    Island island;
    std::size_t number = 0;  ///< In the caller's list.
  };

  Ends ends_of(Vec3 from, Vec3 to);
  Answer leads(const Ends& ends);
  std::optional<float> find_exactly(const PathQuery& query, const Ends& ends);
  bool is_surely_cheapest(const PathQuery& query, const Ends& ends, float cost) const;
  void begin_search(const PathQuery& query, const Ends& ends, bool may_be_far);
  bool search_graph(const PathQuery& query, const Ends& ends);
  float length_by_graph(Vec3 from, Vec3 to);
  void locate_goals(std::span<const Vec3> goals);
  bool measure_from(const PolygonPoint& fork, float shared, std::uint32_t most_work,
                    std::vector<float>& lengths);
  void measure_group(const MeshPoint& start, Vec3 first, std::vector<float>& lengths);
  template <class PlaceOf>
  std::optional<std::pair<std::size_t, float>> refine_stretch(float whole, float horizon, bool looks_ahead,
                                                              std::uint32_t leg_work,
                                                              const PlaceOf& place_of);
  std::optional<float> follow_coarse(const PathQuery& query, const Ends& ends, Path& path);

  const std::shared_ptr<const NavMesh>& mesh_;
  IslandSearch islands_;
  CorridorSearch corridors_;
  GraphSearch graph_{corridors_};
  Refiner refiner_{corridors_};
  CoarsePath coarse_;
  Path other_;
  std::vector<float> remaining_;
  std::vector<Vec3> asked_goals_;  ///< Those of the last `measure`; the next is likely to have the same.
  std::vector<MeasuredGoal> located_goals_;
  std::vector<MeasuredGoal> unmeasured_;
  std::vector<PolygonPoint> goals_;
  std::vector<std::size_t> goal_numbers_;  ///< The index of each of `goals_` in the caller's list.
  std::vector<float> walks_;

  std::optional<PathQuery> searched_;  ///< The query that began the graph search, while that can be reused.
  MeshPoint searched_goal_;
  /// The search's work when `advance` last returned; 0 if it has been changed since.
  std::uint32_t advanced_ = 0;
  bool is_exhausted_ = false;  ///< The graph search has the path from every start.
  std::optional<Nearest> nearest_;
  std::uint32_t work_ = 0;
};

}  // namespace maniple::nav
