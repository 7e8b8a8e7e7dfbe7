// Paths against the true shortest, on seeded levels of every kind.
#include <gtest/gtest.h>

#include "level/layouts.hpp"
#include "level/visibility_graph.hpp"

namespace maniple::test {
namespace {

/// Trips of all lengths: short ones are searched exactly, and long ones over regions and clusters.
void expect_near_shortest(EditedLevel& edited, const TestLevel& site, float half, int trips, unsigned seed) {
  const Surface& surface = edited.surface();
  const VisibilityGraph judge(surface, site.origin, 1.5F * half);
  Rng rng(seed);
  int found = 0;
  for (int trip = 0; trip < trips; ++trip) {
    const float reach = std::array{4.0F, 20.0F, 45.0F, half}.at(trip % 4);
    const Vec3 middle = rng.point({}, half - std::min(reach, half));
    const Vec3 from = place_on(surface, site, middle, reach + 4, rng);
    const Vec3 to = place_on(surface, site, middle, reach + 4, rng);
    const Walk walk = edited.walk(from, to);
    const double shortest = judge.shortest(from, to);
    ASSERT_EQ(walk.search.found == Answer::yes, std::isfinite(shortest))
        << "seed " << seed << ", trip " << trip;
    if (walk.search.found != Answer::yes) continue;
    ++found;
    // Even the closest corner is a centimetre off its wall.
    EXPECT_LE(walk.length(), 1.03 * shortest + 0.01) << "seed " << seed << ", trip " << trip;
    EXPECT_GE(walk.length(), 0.998 * shortest - 0.01) << "seed " << seed << ", trip " << trip;
    for (std::size_t leg = 1; leg < walk.points.size(); ++leg)
      ASSERT_EQ(surface.trace(walk.points[leg - 1], walk.points[leg]).clear, Answer::yes)
          << "seed " << seed << ", trip " << trip;
  }
  EXPECT_GT(found, trips / 2);
}

class ShortestPaths : public testing::TestWithParam<Layout> {};

TEST_P(ShortestPaths, AreWithinThreePercentOfAVisibilityGraphs) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    const float half = seed % 3 == 2 ? 130 : 60;
    const TestLevel site = site_of(GetParam(), half, seed);
    EditedLevel edited(site);
    expect_near_shortest(edited, site, half, 400, seed);
  }
}

INSTANTIATE_TEST_SUITE_P(Among, ShortestPaths,
                         testing::Values(Layout::piers, Layout::blocks, Layout::pillars, Layout::maze,
                                         Layout::city),
                         testing::PrintToStringParamName());

TEST(CarvedPaths, AreAsNearAmongObstaclesThatComeAndGo) {
  constexpr float kHalf = 70;
  const TestLevel site = site_of(Layout::blocks, kHalf, 1);
  EditedLevel edited(site);
  for (unsigned seed = 1; seed <= 3; ++seed) {
    Rng rng(seed);
    rng.shuffle(edited.scenery.obstacles);
    edited.scenery.obstacles.resize(edited.scenery.obstacles.size() / 2);
    for (int i = 0; i < 50; ++i) edited.add_obstacle(rng.prism(site.origin, kHalf));
    expect_near_shortest(edited, site, kHalf, 400, seed);
  }
}

}  // namespace
}  // namespace maniple::test
