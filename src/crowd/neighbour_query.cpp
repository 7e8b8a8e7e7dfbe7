#include "crowd/neighbour_query.hpp"

#include <numeric>

namespace maniple {

void BodyGrid::sort(const Bodies& bodies, std::span<const Vec3> points, float radii, float slack) {
  const CrowdStats& stats = bodies.stats();
  const auto sort_tier = [&](Tier& tier, std::span<const Vec3> own, float radius) {
    tier.reach = radii * radius + slack;
    tier.bounds = bounds_of(own);
    tier.grid.sort(own, tier.reach);
  };
  auto& [typical, wide] = tiers_;
  wide.rows.clear();
  if (stats.max_radius == stats.typical_radius) {
    typical.rows.resize(bodies.size());
    std::iota(typical.rows.begin(), typical.rows.end(), Row{0});
    sort_tier(typical, points, stats.typical_radius);
    return;
  }
  typical.rows.clear();
  for (Row row = 0; row < bodies.size(); ++row)
    (bodies.rows[row].params.radius > stats.typical_radius ? wide : typical).rows.push_back(row);
  for (Tier& tier : tiers_) {
    points_.clear();
    for (const Row row : tier.rows) points_.push_back(points[row]);
    sort_tier(tier, points_, &tier == &wide ? stats.max_radius : stats.typical_radius);
  }
}

}  // namespace maniple
