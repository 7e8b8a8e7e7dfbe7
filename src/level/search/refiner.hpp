// Turns the places that a path must pass into its corners.
#pragma once

#include <vector>

#include "level/search/corner_offset.hpp"
#include "level/search/corridor_search.hpp"

namespace maniple::nav {

/// It keeps only buffers between calls. Use it in the order of its functions.
class Refiner {
 public:
  explicit Refiner(CorridorSearch& corridors) : corridors_(corridors) {}

  void begin(const NavMesh& mesh, const OnMesh& start);
  /// Goes on by the shortest walk over ground of one cost. False if `most_work` finds none.
  bool pass(const InPolygon& place, std::uint32_t most_work);
  /// The same with no search, for a place that is likely to be in view. False, with nothing changed, if it is
  /// not.
  bool pass_straight(const InPolygon& place);
  /// Lets go of the places passed, and returns the cost of the taut path.
  float tighten();
  /// m from the last place passed.
  double distance_to(const InPolygon& place) const { return norm(place.at - corridor_.end.at); }
  /// m, of the taut path.
  double last_leg() const {
    return norm(corridor_.end.at - (turns_.empty() ? corridor_.start.at : turns_.back().at));
  }
  /// `end` is the last place passed.
  void finish(Vec3 end, std::vector<Vec3>& corners);

  std::uint32_t take_work() { return std::exchange(work_, 0); }

 private:
  bool free_open_turns();

  CorridorSearch& corridors_;
  const NavMesh* mesh_ = nullptr;
  Vec3 from_;
  bool is_one_search_ = false;  ///< That made all of the corridor, and so still has its funnel.
  std::uint32_t work_ = 0;
  Corridor corridor_;
  Corridor freed_;
  std::vector<Step> straight_;
  std::vector<Turn> turns_;
  Berth berth_;
};

}  // namespace maniple::nav
