// Finds the bodies that could touch a point, for the stages that move or wake bodies one at a time.
#pragma once

#include "crowd/bodies.hpp"
#include "crowd/proximity_grid.hpp"
#include "geometry/volumes.hpp"

namespace maniple {

/// Holds only scratch buffers. The bodies are sorted at the first search after `invalidate`.
class NeighbourQuery {
 public:
  /// m that a body may have moved since the sort, and still be found.
  static constexpr float kSlack = 0.5F;

  void invalidate() { is_sorted_ = false; }

  /// Calls `action(row)` for every body within twice the widest body's width of the point, and maybe others.
  template <class Action>
  void for_each_near(const Bodies& bodies, Vec3 point, const Action& action) {
    for_each_within(bodies, point, 0, action);
  }

  /// The same within `reach` metres, if that is more. `reach` may be up to 50 times the widest body's radius.
  template <class Action>
  void for_each_within(const Bodies& bodies, Vec3 point, float reach, const Action& action) {
    if (!is_sorted_) sort(bodies);
    reach = std::max(reach, reach_);
    if (gap_to(bounds_, point) > reach) return;
    ProximityGrid::Runs runs(grid_, flat(point), reach);
    for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
      for (std::uint32_t index = begin; index < end; ++index) action(grid_.order()[index]);
    }
  }

 private:
  void sort(const Bodies& bodies) {
    reach_ = 0;
    for (const Body& body : bodies.rows) reach_ = std::max(reach_, 4 * body.params.radius + kSlack);
    bounds_ = bounds_of(bodies.positions);
    grid_.sort(bodies.positions, reach_);
    is_sorted_ = true;
  }

  ProximityGrid grid_;
  Region bounds_;
  float reach_ = 0;
  bool is_sorted_ = false;
};

}  // namespace maniple
