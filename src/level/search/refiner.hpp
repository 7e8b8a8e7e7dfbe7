// Turns the waypoints of a coarse path into exact corners.
#pragma once

#include <vector>

#include "level/search/corner_offset.hpp"
#include "level/search/corridor_search.hpp"

namespace maniple::nav {

/// Keeps only buffers between calls. Call its functions in the order in which they are declared.
class Refiner {
 public:
  explicit Refiner(CorridorSearch& corridors) : corridors_(corridors) {}

  void begin(const NavMesh& mesh, const MeshPoint& start);
  /// Extends the path to `place` by the shortest walk over ground of one cost. False if `most_work` finds
  /// none.
  bool pass(const PolygonPoint& place, std::uint32_t most_work);
  /// The same with no search, for a place that is likely to be in view. False, with nothing changed, if it is
  /// not.
  bool pass_straight(const PolygonPoint& place);
  /// Pulls the path taut, which frees it from the places passed, and returns its cost.
  float tighten();
  /// m from the last place passed.
  double distance_to(const PolygonPoint& place) const { return norm(place.at - corridor_.end.at); }
  /// m, the length of the taut path's last leg.
  double last_leg() const {
    return norm(corridor_.end.at - (turns_.empty() ? corridor_.start.at : turns_.back().at));
  }
  /// `end` is the last place passed.
  void finish(Vec3 end, std::vector<Vec3>& corners);

  std::uint32_t take_work() { return std::exchange(work_, 0); }

 private:
  bool reroute_open_turns();

  CorridorSearch& corridors_;
  const NavMesh* mesh_ = nullptr;
  Vec3 from_;
  bool is_one_search_ = false;  ///< One search made the whole corridor, and still has its funnel.
  std::uint32_t work_ = 0;
  Corridor corridor_;
  Corridor rerouted_;
  std::vector<Step> straight_;
  std::vector<Turn> turns_;
  CornerOffsetter offsetter_;
};

}  // namespace maniple::nav
