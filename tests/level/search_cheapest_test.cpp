// Paths over costly and cheap ground, against Dijkstra's search over points a few inches apart on the areas'
// sides.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "level/rng.hpp"

namespace maniple::test {
namespace {

/// The cost of a straight walk over open ground with areas that do not overlap.
double cost_of_walk(const std::vector<Area>& areas, Vec3 from, Vec3 to) {
  double rate = 1;
  for (const auto& [id, prism, cost, tags] : areas) {
    double enters = 0;
    double leaves = 1;
    for (const auto& [axis, half] :
         {std::pair(prism.facing, prism.half_length), {right_of(prism.facing), prism.half_width}}) {
      const double start = dot(axis, offset_xz(prism.base, from));
      const double gain = dot(axis, offset_xz(from, to));
      // A walk along a side goes on the cheaper side of it.
      const double reach = half + (cost < 1 ? 1e-3 : -1e-3);
      enters = std::max(enters, std::min((-reach - start) / gain, (reach - start) / gain));
      leaves = std::min(leaves, std::max((-reach - start) / gain, (reach - start) / gain));
    }
    rate += std::max(leaves - enters, 0.0) * (cost - 1);
  }
  return rate * distance_xz(from, to);
}

double cheapest(const std::vector<Area>& areas, Vec3 from, Vec3 to) {
  std::vector<Vec3> points = {to, from};
  for (const Area& area : areas) {
    const Vec2 along = area.prism.facing * area.prism.half_length;
    const Vec2 across = right_of(area.prism.facing) * area.prism.half_width;
    const std::array corners = {along + across, along - across, -along - across, across - along};
    for (std::size_t side = 0; side < corners.size(); ++side) {
      const Vec2 way = corners.at((side + 1) % corners.size()) - corners.at(side);
      const int pieces = ceil_to_int(length(way) / 0.4F);
      for (int piece = 0; piece < pieces; ++piece)
        points.push_back(area.prism.base +
                         (corners.at(side) + way * (static_cast<float>(piece) / static_cast<float>(pieces))));
    }
  }
  std::vector<double> costs(points.size(), std::numeric_limits<double>::infinity());
  costs[1] = 0;
  for (;;) {
    const auto least = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
    if (least == 0) return costs[0];
    std::swap(points[least], points.back());
    std::swap(costs[least], costs.back());
    for (std::size_t i = 0; i + 1 < points.size(); ++i)
      costs[i] = std::min(costs[i], costs.back() + cost_of_walk(areas, points.back(), points[i]));
    points.pop_back();
    costs.pop_back();
  }
}

TEST(CheapestPaths, AreWithinThreePercentOverCostlyAndCheapGround) {
  EditedLevel site(field(45));
  for (unsigned seed = 1; seed <= 15; ++seed) {
    Rng rng(seed);
    site.scenery = {};
    for (const Vec3 middle : {Vec3{-12, 0, -12}, {12, 0, -12}, {-12, 0, 12}, {12, 0, 12}}) {
      Prism prism = block(rng.point(middle, 2), 1, 1, rng.between(0, 180));
      prism.half_length = rng.between(2, 9);
      prism.half_width = rng.between(0.5F, 4);
      site.add_area(prism, rng.below(3) == 0 ? rng.between(0.2F, 0.9F) : rng.between(1.1F, 6));
    }
    for (int trip = 0; trip < 30; ++trip) {
      const Vec3 from = rng.point({}, 24);
      const Vec3 to = rng.point({}, 24);
      const Walk walk = site.walk(from, to);
      double cost = 0;
      for (std::size_t leg = 1; leg < walk.points.size(); ++leg)
        cost += cost_of_walk(site.scenery.areas, walk.points[leg - 1], walk.points[leg]);
      EXPECT_LE(cost, 1.03 * cheapest(site.scenery.areas, from, to) + 0.01)
          << "seed " << seed << ", trip " << trip;
    }
  }
}

}  // namespace
}  // namespace maniple::test
