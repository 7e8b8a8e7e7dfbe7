// Changes to so many tiles that they are not measured at once, and carvings that start from one another.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "level/edited_level.hpp"
#include "level/graph/graph.hpp"

namespace maniple::test {
namespace {

class WideChange : public testing::Test {
 protected:
  Vec3 somewhere(float y = 0) {
    const auto coordinate = [&] { return static_cast<float>(engine() % 20000) / 100 - 100; };
    return {coordinate(), y, coordinate()};
  }

  Prism crate() {
    const auto degrees = static_cast<float>(engine() % 90);
    return block(somewhere(), 6, 1, degrees);
  }

  static const nav::NavMesh& navmesh_of(const Surface& surface) {
    return static_cast<const nav::NavMeshSurface&>(surface).navmesh();
  }

  /// Also compares the work, which decides in which tick a path is planned.
  void expect_same_paths(const Surface& one, const Surface& other) {
    int found = 0;
    for (int trip = 0; trip < 30; ++trip) {
      const Vec3 from = somewhere();
      const Vec3 to = somewhere();
      std::vector<Vec3> corners;
      std::vector<Vec3> other_corners;
      const Search search = one.find_path(from, to, corners);
      const Search other_search = other.find_path(from, to, other_corners);
      EXPECT_EQ(search.found, other_search.found);
      EXPECT_EQ(search.work, other_search.work);
      EXPECT_EQ(corners, other_corners);
      found += corners.empty() ? 0 : 1;
    }
    EXPECT_GT(found, 15);
  }

  std::mt19937 engine{3};
  EditedLevel site{field(104)};
  EditedLevel fresh{field(104)};
};

TEST_F(WideChange, IsMeasuredOnDemandAndGivesTheSamePathsAndChokepoints) {
  site.surface();
  site.add_obstacle(crate());
  EXPECT_TRUE(navmesh_of(site.surface()).is_measured);
  for (int i = 0; i < 300; ++i) site.add_obstacle(crate());
  ASSERT_FALSE(navmesh_of(site.surface()).is_measured);
  site.add_obstacle(crate());
  fresh.scenery = site.scenery;
  ASSERT_TRUE(navmesh_of(fresh.surface()).is_measured);
  expect_same_paths(site.surface(), fresh.surface());

  const auto widths_in = [](EditedLevel& level, Vec3 from) {
    std::vector<Chokepoint> chokepoints;
    level.view.finder(level.surface(), Finder::usual)
        .find_chokepoints(0.4F, from, {from + Vec2{20, 3}}, chokepoints);
    std::vector<float> widths(chokepoints.size());
    std::ranges::transform(chokepoints, widths.begin(), &Chokepoint::width);
    return widths;
  };
  std::size_t narrow = 0;
  for (int walk = 0; walk < 100; ++walk) {
    const Vec3 from = somewhere();
    EXPECT_EQ(widths_in(site, from), widths_in(fresh, from));
    narrow += widths_in(site, from).size();
  }
  EXPECT_GT(narrow, 10U);
}

TEST_F(WideChange, OneMoreBlockerCarvesOnlyItsOwnTile) {
  std::vector<Prism> blockers(200);
  std::ranges::generate(blockers, [&] { return crate(); });
  const nav::NavMesh before = navmesh_of(*site.view.with_blockers(site.surface(), blockers));
  site.add_obstacle(block({40, 0, 40}, 1, 1));
  blockers.push_back(block({8, 0, 8}, 1, 1));
  const Surface& carved = *site.view.with_blockers(site.surface(), blockers);
  int tiles = 0;
  for (std::uint32_t tile = 0; tile < before.tiles.size(); ++tile)
    tiles += before.tiles[tile].carved != navmesh_of(carved).tiles[tile].carved ? 1 : 0;
  EXPECT_EQ(tiles, 2) << "the blocker's and the obstacle's";

  fresh.scenery = site.scenery;
  for (const Prism& blocker : blockers) fresh.add_obstacle(blocker);
  expect_same_paths(carved, fresh.surface());
}

TEST_F(WideChange, AmongManyAdditionsARayIsBlockedByThoseThatItMeets) {
  std::vector<Region> posts;
  for (int i = 0; i < 24; ++i) {
    const Vec3 at = somewhere();
    posts.push_back({at, {at.x + 6, 3, at.z + 6}});
    site.add_box({posts.back().min, posts.back().max});
    // The second batch of rays must not be answered from the tree of the first.
    if (i % 12 != 11) continue;
    ASSERT_TRUE(site.view.apply(site.scenery));
    int hidden = 0;
    for (int ray = 0; ray < 200; ++ray) {
      const Vec3 from = somewhere(1);
      const Vec3 to = somewhere(2);
      const bool is_hidden =
          std::ranges::any_of(posts, [&](const Region& post) { return meets(post, from, to); });
      EXPECT_EQ(site.view.sight(from, to), is_hidden ? Answer::no : Answer::yes);
      hidden += is_hidden ? 1 : 0;
    }
    EXPECT_GT(hidden, 10);
  }
}

}  // namespace
}  // namespace maniple::test
