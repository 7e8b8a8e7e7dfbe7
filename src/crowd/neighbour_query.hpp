// Finds the bodies that could touch a point, for the stages that move or wake bodies one at a time.
#pragma once

#include <array>

#include "crowd/bodies.hpp"
#include "crowd/proximity_grid.hpp"
#include "geometry/volumes.hpp"

namespace maniple {

/// A point for each body, in two grids: one for the few that are wider than is typical, and one for the rest.
/// A giant then does not widen every search.
class BodyGrid {
 public:
  /// `points` has one for each row. Every search reaches `radii` times a body's radius, plus `slack` metres.
  void sort(const Bodies& bodies, std::span<const Vec3> points, float radii, float slack);

  /// Calls `action(row)` for every body that is within that reach or within `reach` metres, and maybe others.
  template <class Action>
  void for_each_within(Vec3 point, float reach, const Action& action) const {
    for (const Tier& tier : tiers_) tier.for_each_within(point, std::max(reach, tier.reach), action);
  }

  /// Calls `action(row)` for every body within `times` the sum of its radius and `radius`, and maybe others.
  template <class Action>
  void for_each_close(Vec3 point, float radius, float times, const Action& action) const {
    for (const Tier& tier : tiers_) tier.for_each_within(point, times * (radius + tier.radius), action);
  }

 private:
  struct Tier {
    ProximityGrid grid;
    std::vector<Row> rows;  ///< In the grid's order.
    Region bounds;
    float radius = 0;  ///< m, of the widest body
    float reach = 0;   ///< m

    template <class Action>
    void for_each_within(Vec3 point, float range, const Action& action) const {
      if (rows.empty() || gap_to(bounds, point) > range) return;
      grid.for_each_near(flat(point), range, [&](std::uint32_t index) { action(rows[index]); });
    }
  };

  std::array<Tier, 2> tiers_;
  std::vector<Row> rows_;
  std::vector<Vec3> points_;
};

/// Holds only scratch buffers. The bodies are sorted at the first search after `invalidate`.
class NeighbourQuery {
 public:
  /// m that a body may have moved since the sort, and still be found.
  static constexpr float kSlack = 0.5F;

  void invalidate() { is_sorted_ = false; }
  /// After this, and until `invalidate`, searches change nothing and may run in parallel.
  void sort(const Bodies& bodies) {
    if (is_sorted_) return;
    grid_.sort(bodies, bodies.positions, kRadii, kSlack);
    is_sorted_ = true;
  }

  /// Calls `action(row)` for every body within twice the sum of its radius and `radius`, and maybe others.
  template <class Action>
  void for_each_near(const Bodies& bodies, Vec3 point, float radius, const Action& action) {
    for_each_within(bodies, point, kRadii * radius + kSlack, action);
  }

  /// The same within `reach` metres, or twice a body's own width if that is more.
  template <class Action>
  void for_each_within(const Bodies& bodies, Vec3 point, float reach, const Action& action) {
    sort(bodies);
    grid_.for_each_within(point, reach, action);
  }

  /// As in `BodyGrid`. This search is narrower, so no body may have moved since the sort.
  template <class Action>
  void for_each_close(const Bodies& bodies, Vec3 point, float radius, float times, const Action& action) {
    sort(bodies);
    grid_.for_each_close(point, radius, times, action);
  }

 private:
  static constexpr float kRadii = 4;

  BodyGrid grid_;
  bool is_sorted_ = false;
};

}  // namespace maniple
