#include "crowd/neighbour_query.hpp"

namespace maniple {

void BodyGrid::sort(const Bodies& bodies, std::span<const Vec3> points, float radii, float slack) {
  const CrowdStats& stats = bodies.stats();
  const auto sort_tier = [&](Tier& tier, std::span<const Vec3> own, float radius) {
    tier.radius = radius;
    tier.reach = radii * radius + slack;
    tier.bounds = bounds_of(own);
    tier.grid.sort(own, tier.reach);
    tier.rows.assign(tier.grid.order().begin(), tier.grid.order().end());
  };
  auto& [typical, wide] = tiers_;
  if (stats.max_radius == stats.typical_radius) {
    wide.rows.clear();
    sort_tier(typical, points, stats.typical_radius);
    return;
  }
  for (Tier& tier : tiers_) {
    const bool is_wide = &tier == &wide;
    rows_.clear();
    points_.clear();
    for (Row row = 0; row < bodies.size(); ++row) {
      if ((bodies.rows[row].params.radius > stats.typical_radius) != is_wide) continue;
      rows_.push_back(row);
      points_.push_back(points[row]);
    }
    sort_tier(tier, points_, is_wide ? stats.max_radius : stats.typical_radius);
    for (Row& row : tier.rows) row = rows_[row];
  }
}

}  // namespace maniple
