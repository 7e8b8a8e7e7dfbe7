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
    for (const Tier& tier : tiers_) {
      const float range = std::max(reach, tier.reach);
      if (tier.rows.empty() || gap_to(tier.bounds, point) > range) continue;
      tier.grid.for_each_near(flat(point), range,
                              [&](std::uint32_t index) { action(tier.rows[tier.grid.order()[index]]); });
    }
  }

 private:
  struct Tier {
    ProximityGrid grid;
    std::vector<Row> rows;
    Region bounds;
    float reach = 0;  ///< m
  };

  std::array<Tier, 2> tiers_;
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

 private:
  static constexpr float kRadii = 4;

  BodyGrid grid_;
  bool is_sorted_ = false;
};

}  // namespace maniple
