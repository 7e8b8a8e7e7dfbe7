// What a level's path finder does beyond one whole path: costs from outside, shared and interrupted searches,
// stretches, and the nearest place that can be reached.
#include <gtest/gtest.h>

#include <algorithm>

#include "level/graph/graph.hpp"
#include "level/layouts.hpp"

namespace maniple::test {
namespace {

using enum Answer;

float length_of(const PathQuery& query, const Path& path) {
  float sum = 0;
  Vec3 from = query.from;
  for (const Vec3 corner : path.corners) sum += distance_xz(std::exchange(from, corner), corner);
  return sum + (path.onward.empty() ? distance_xz(from, query.to)
                                    : distance_xz(from, path.onward.front().at) + path.onward.front().to_go);
}

/// Charges for going east through the entrances near a point.
class Toll final : public EntranceCosts {
 public:
  Toll(Vec3 at, float cost) : at_(at), cost_(cost) {}

  bool any_within(Vec2 min, Vec2 max) const override {
    return at_.x > min.x - kReach && at_.x < max.x + kReach && at_.z > min.z - kReach &&
           at_.z < max.z + kReach;
  }
  float cost_of(const Entrance& entrance) const override {
    const bool leads_east = entrance.right.z > entrance.left.z;
    if (!leads_east || distance_xz(lerp(entrance.right, entrance.left, 0.5F), at_) > kReach) return 0;
    width = entrance.width();
    return cost_;
  }

  mutable float width = 0;

 private:
  static constexpr float kReach = 1.5F;
  Vec3 at_;
  float cost_;
};

TEST(EntranceCosts, TurnAPathToAnotherDoorInOneDirectionOnly) {
  // Both doors are in one tile, in the middle of a level that is several clusters long.
  EditedLevel site({.boxes = {slab(-150, 150, -2, 18), wall(6.8F, 7.2F, -2, 3), wall(6.8F, 7.2F, 5, 11),
                              wall(6.8F, 7.2F, 13, 18)}});
  PathFinder& finder = site.view.finder(site.surface(), Finder::usual);
  const auto door_taken = [&](float from, float to, const Toll& toll) {
    Path path;
    finder.forget();
    EXPECT_EQ(finder.find({.from = {from, 0, 1}, .to = {to, 0, 1}, .costs = &toll}, path), yes);
    return path.corners.at(0).z < 8 ? "near" : "far";
  };
  for (const float reach : {4.0F, 140.0F}) {
    const Toll costly({7, 0, 4}, 30);
    EXPECT_STREQ(door_taken(7 - reach, 7 + reach, costly), "far") << reach;
    EXPECT_NEAR(costly.width, 1.2, 0.25);
    EXPECT_STREQ(door_taken(7 + reach, 7 - reach, costly), "near") << reach;
    EXPECT_STREQ(door_taken(7 - reach, 7 + reach, Toll({7, 0, 4}, 0.2F)), "near") << reach;
  }
}

TEST(EntranceCosts, ThatAreEndlessShutTheWay) {
  EditedLevel site({.boxes = {slab(-10, 24, -2, 12), wall(6.8F, 7.2F, -2, 3), wall(6.8F, 7.2F, 5, 12)}});
  const Toll shut({7, 0, 4}, kEndless);
  Path path;
  EXPECT_EQ(site.view.finder(site.surface(), Finder::usual)
                .find({.from = {0, 0, 0}, .to = {20, 0, 0}, .costs = &shut}, path),
            no);
}

class InACity : public testing::Test {
 protected:
  static constexpr float kHalf = 130;

  Vec3 somewhere(Vec3 near = {}, float reach = kHalf) {
    for (;;) {
      const Vec3 place = place_on(surface, site, near, reach, rng);
      if (surface.find_path(place, street, corners_).found == yes) return place;
    }
  }
  PathQuery long_query() {
    return {.from = somewhere({-110, 0, -110}, 15), .to = somewhere({110, 0, 110}, 15)};
  }
  /// From a search of its own.
  Path path_for(const PathQuery& query) {
    Path path;
    finder.forget();
    EXPECT_EQ(finder.find(query, path), yes);
    return path;
  }

  TestLevel site = site_of(Layout::city, kHalf, 2);
  EditedLevel edited{site};
  const Surface& surface = edited.surface();
  PathFinder& finder = edited.view.finder(surface, Finder::usual);
  Vec3 street = site.place({2 - kHalf, 0, 2 - kHalf});
  Rng rng{1};

 private:
  std::vector<Vec3> corners_;
};

TEST_F(InACity, ManyBoundForOneGoalShareASearchAndLoseNothing) {
  const Vec3 goal = somewhere({110, 0, 110}, 15);
  std::vector<PathQuery> queries;
  std::vector<float> lengths;
  for (int i = 0; i < 200; ++i) {
    queries.push_back({.from = somewhere(), .to = goal});
    lengths.push_back(length_of(queries.back(), path_for(queries.back())));
  }
  const auto work_of_all = [&](bool shares) {
    Path path;
    finder.forget();
    finder.take_work();
    for (PathQuery query : queries) {
      if (!shares) finder.forget();
      query.horizon = 10;
      query.has_waypoints = false;
      finder.find(query, path);
    }
    return finder.take_work();
  };
  EXPECT_LT(2 * work_of_all(true), work_of_all(false));
  Path path;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    ASSERT_EQ(finder.find(queries[i], path), yes);
    EXPECT_LT(length_of(queries[i], path), 1.025F * lengths[i]) << i;
  }
}

TEST_F(InACity, ASearchInSlicesEndsAsAWholeOneDoesEvenIfItIsLostOnTheWay) {
  PathQuery query = long_query();
  const Path whole = path_for(query);
  std::vector<std::uint32_t> totals;
  for (const bool is_lost : {false, true}) {
    finder.forget();
    finder.take_work();
    std::uint32_t done = 0;
    int slices = 0;
    for (bool is_finished = false; !is_finished; ++slices) {
      if (is_lost) finder.forget();
      query.max_work = done + 80;
      is_finished = finder.advance(query, false, done);
      const std::uint32_t work = finder.take_work();
      EXPECT_LT(work, 120U);
      done += work;
    }
    totals.push_back(done);
    EXPECT_GT(slices, 2);
    Path path;
    EXPECT_EQ(finder.find(query, path), yes);
    EXPECT_EQ(path.corners, whole.corners);
  }
  EXPECT_EQ(totals[0], totals[1]);
}

TEST_F(InACity, AQueryThatRunsOutOfWorkHasNoAnswer) {
  PathQuery query = long_query();
  query.max_work = 100;
  Path path;
  EXPECT_EQ(finder.find(query, path), std::nullopt);
  EXPECT_LT(finder.take_work(), 150U);
}

TEST_F(InACity, APathThatIsRefinedAStretchAtATimeIsAsShortAsAWholeOne) {
  for (int trip = 0; trip < 20; ++trip) {
    PathQuery query = long_query();
    const float whole = length_of(query, path_for(query));
    query.horizon = 40;
    Path path = path_for(query);
    ASSERT_FALSE(path.onward.empty());
    Walk walk = {.points = {query.from}};
    while (!path.onward.empty()) {
      walk.points.insert(walk.points.end(), path.corners.begin(), path.corners.end());
      walk.points.push_back(path.onward.front().at);
      const std::vector<Waypoint> via(path.onward.begin() + 1, path.onward.end());
      ASSERT_TRUE(finder.refine(walk.points.back(), via, query.to, query.horizon, path));
    }
    walk.points.insert(walk.points.end(), path.corners.begin(), path.corners.end());
    walk.points.push_back(query.to);
    EXPECT_LT(walk.length(), 1.015F * whole) << trip;
    for (std::size_t leg = 1; leg < walk.points.size(); ++leg)
      ASSERT_EQ(surface.trace(walk.points[leg - 1], walk.points[leg]).clear, yes) << trip << ", " << leg;
  }
}

TEST_F(InACity, OneSearchMeasuresTheWaysToManyGoals) {
  for (int trip = 0; trip < 20; ++trip) {
    const Vec3 middle = rng.point({}, 100);
    const Vec3 from = trip % 2 == 0 ? somewhere(middle, 25) : somewhere();
    std::vector<Vec3> goals;
    std::vector<float> expected;
    finder.take_work();
    for (int i = 0; i < 32; ++i) {
      goals.push_back(somewhere(middle, 4));
      const PathQuery query = {.from = from, .to = goals.back()};
      expected.push_back(length_of(query, path_for(query)));
    }
    const std::uint32_t one_by_one = finder.take_work();
    goals.push_back(site.place({0, 0, 2 * kHalf}));
    std::vector<float> lengths;
    finder.forget();
    finder.measure(from, goals, lengths);
    EXPECT_LT(3 * finder.take_work(), one_by_one + 300) << trip;
    for (std::size_t i = 0; i < expected.size(); ++i)
      EXPECT_NEAR(lengths[i], expected[i], 0.06F * expected[i] + 0.01F) << trip;
    EXPECT_EQ(lengths.back(), kEndless);
  }
}

TEST_F(InACity, OneSearchBoundsTheWaysFromManyStarts) {
  int detours = 0;
  for (int trip = 0; trip < 10; ++trip) {
    const Vec3 middle = rng.point({}, 100);
    const std::array goals = {somewhere(middle, 2), somewhere(middle, 2), somewhere(middle, 2)};
    std::vector<Vec3> starts(30);
    std::ranges::generate(starts, [&] { return somewhere(middle, 20); });
    std::vector<float> bounds;
    finder.bound_lengths(starts, goals, bounds);
    for (std::size_t i = 0; i < starts.size(); ++i) {
      for (const Vec3 goal : goals) {
        const PathQuery query = {.from = starts[i], .to = goal};
        EXPECT_LE(bounds[i], length_of(query, path_for(query)) + 0.01F) << trip;
      }
      detours += bounds[i] > apart(starts[i], middle) + 3 ? 1 : 0;
    }
  }
  EXPECT_GT(detours, 30);
}

TEST_F(InACity, ADoorRebuildsOnlyItsOwnClusterAndRenumbersNoIsland) {
  const std::shared_ptr<const nav::Graph> before =
      static_cast<const nav::NavMeshSurface&>(surface).navmesh().graph;
  const TileKey tile = tile_at(flat(somewhere()));
  const Vec2 middle = nav::first_tile_of(nav::cluster_of(tile)).corner() + Vec2{24, 24};
  edited.add_obstacle(block(surface.locate(with_y(middle), 3).at, 0.5F, 0.5F));
  const nav::Graph& after = *static_cast<const nav::NavMeshSurface&>(edited.surface()).navmesh().graph;
  int rebuilt = 0;
  for (std::uint32_t number = 0; number < after.clusters.size(); ++number)
    rebuilt += after.clusters[number].cluster != before->clusters[number].cluster ? 1 : 0;
  EXPECT_EQ(rebuilt, 1);
  EXPECT_EQ(after.islands, before->islands);
}

TEST(OpenGround, SharesOneClusterHoweverLargeItIs) {
  EditedLevel site(field(500));
  const nav::Graph& graph = *static_cast<const nav::NavMeshSurface&>(site.surface()).navmesh().graph;
  const auto cluster_at = [&](int x, int z) { return graph.clusters[graph.clusters.find({x, z})].cluster; };
  EXPECT_EQ(cluster_at(-4, 2), cluster_at(5, 3));
  site.add_obstacle(block({}, 4, 4));
  EXPECT_EQ(site.walk({-480, 0, -301}, {480, 0, 300}).points.size(), 3U);
}

TEST(NearestReachable, IsOnTheStartsIslandOrOneThatALinkLeadsTo) {
  EditedLevel site({.boxes = {slab(0, 10, 0, 10), slab(100, 110, 0, 10), slab(200, 210, 0, 10)}});
  const auto nearest = [&] {
    return site.view.finder(site.surface(), Finder::usual).nearest_reachable({2, 0, 2}, {205, 0, 7}).at;
  };
  EXPECT_LT(apart(nearest(), {9.6F, 0, 7}), 0.3F);
  site.add_link({101, 0, 5}, {9, 0, 5}, false);
  EXPECT_LT(apart(nearest(), {9.6F, 0, 7}), 0.3F);
  site.add_link({9, 0, 8}, {101, 0, 8}, false);
  EXPECT_LT(apart(nearest(), {109.6F, 0, 7}), 0.3F);
  EXPECT_EQ(site.path({2, 0, 2}, nearest()), yes);
}

}  // namespace
}  // namespace maniple::test
