// What holds for any scenery, tried on seeded ones.
#include <gtest/gtest.h>

#include <algorithm>

#include "level/rng.hpp"
#include "terrain/unloaded_regions.hpp"

namespace maniple::test {
namespace {

void change_at_random(EditedLevel& site, Rng& rng) {
  Scenery& scenery = site.scenery;
  const auto somewhere = [&] { return rng.point({0, rng.below(4) == 0 ? 3.0F : 0, 0}, 20); };
  const auto region = [&] {
    const Vec3 at = somewhere();
    const float half = rng.between(1, 18);
    return rounded_outward(
        {{at.x - half, at.y - rng.between(0, 4), at.z - half}, {at.x + half, at.y + 1, at.z + half}});
  };
  const auto drop_one = [&](auto& items) {
    rng.shuffle(items);
    if (!items.empty()) items.pop_back();
  };
  const Vec3 at = somewhere();
  switch (rng.below(12)) {
    case 0: scenery.missing = with_missing(scenery.missing, region()); break;
    case 1:
    case 2: scenery.missing = with_loaded(scenery.missing, region()); break;
    case 3: site.add_area(rng.prism(at, 1), rng.between(0.1F, 3)); break;
    case 4: site.add_link(at, somewhere(), true).two_way = rng.below(2) == 0; break;
    case 5: site.add_box(slab(2 * at.x, 2 * at.x + 5, 2 * at.z, 2 * at.z + 5, at.y / 3)); break;
    case 6: drop_one(scenery.obstacles); break;
    case 7: drop_one(scenery.additions); break;
    case 8: drop_one(scenery.areas); break;
    default: site.add_obstacle(rng.prism(at, 1));
  }
}

/// Every number in the answers to some questions.
std::vector<float> answers_of(const Surface& surface, unsigned seed) {
  Rng rng(seed);
  std::vector<float> all;
  const auto note = [&](auto... values) { (all.push_back(static_cast<float>(values)), ...); };
  const auto note_point = [&](Vec3 point) { note(point.x, point.y, point.z); };
  std::vector<Edge> edges;
  std::vector<Vec3> corners;
  Vec3 last;
  for (int i = 0; i < 60; ++i) {
    const Vec3 point = rng.point({0, i % 4 == 0 ? 3.0F : 0, 0}, 26);
    const Place place = surface.locate(point, 2);
    const Place out = surface.way_out(point);
    const Ground ground = surface.ground(point);
    const Trace trace = surface.trace(last, place.at);
    const Search search = surface.find_path(last, place.at, corners);
    note(place.found, out.found, ground.found, ground.height, ground.flat, ground.open, trace.clear,
         trace.fraction, trace.cheapest, search.found, search.work, search.crossing.link.index,
         search.crossing.beyond);
    surface.edges_near(point, 3, edges);
    for (const Edge& edge : edges) corners.insert(corners.end(), {edge.from, edge.to});
    corners.insert(corners.end(), {place.at, out.at});
    std::ranges::for_each(corners, note_point);
    last = place.at;
  }
  return all;
}

TEST(RandomScenery, AnswersDependOnTheSceneryAndNotOnHowItCameAbout) {
  TestLevel yard = deck();
  yard.boxes[0] = slab(-34, 34, -34, 34);
  yard.cell = 0.25F;
  EditedLevel site(yard);
  for (unsigned seed = 1; seed <= 8; ++seed) {
    Rng rng(seed);
    site.scenery = {};
    for (unsigned change = 0; change < 30; ++change) {
      change_at_random(site, rng);
      const Surface& surface = site.surface();
      if (change % 3 != 2) continue;
      Scenery shuffled = site.scenery;
      rng.shuffle(shuffled.obstacles);
      rng.shuffle(shuffled.areas);
      rng.shuffle(shuffled.links);
      rng.shuffle(shuffled.additions);
      nav::LevelTerrain fresh(std::make_shared<nav::NavMeshCache>(site.store, ParallelFor{}));
      ASSERT_TRUE(fresh.apply(shuffled));
      ASSERT_TRUE(answers_of(surface, change) == answers_of(**fresh.surface({}), change))
          << "seed " << seed << ", change " << change;
    }
  }
}

/// Random obstacles on a turned field with a wall in it, near the origin and far from it.
class RandomCarving : public testing::TestWithParam<float> {
 protected:
  static constexpr float kRadius = 0.4F;

  void scatter(unsigned seed) {
    rng = Rng(seed);
    site.scenery = {};
    for (int i = 0; i < 16; ++i) site.add_obstacle(rng.prism(centre, 11));
    if (seed % 2 == 0) site.add_area(rng.prism(centre, 8), rng.between(0.2F, 4));
  }

  float gap(Vec3 point) const {
    float least = 100;
    for (const Obstacle& obstacle : site.scenery.obstacles)
      least = std::min(least, gap_to(obstacle.prism, point));
    return least;
  }

  float least_gap(Vec3 from, Vec3 to) const {
    float least = 100;
    for (int i = 0; i <= 200; ++i) least = std::min(least, gap(lerp(from, to, static_cast<float>(i) / 200)));
    return least;
  }

  Vec3 centre = {GetParam(), 0, -GetParam()};
  EditedLevel site{{.boxes = {slab(-24, 24, -24, 24), wall(-22, -19, -3, 3)}, .turn = 17, .origin = centre}};
  Rng rng{0};
};

TEST_P(RandomCarving, TakesAllThatIsWithinARadiusAndLittleMore) {
  for (unsigned seed = 1; seed <= 30; ++seed) {
    scatter(seed);
    const Surface& surface = site.surface();
    for (int i = 0; i < 300; ++i) {
      const Vec3 from = rng.point(centre, 13);
      const Vec3 to = rng.point(from, 1.5F);
      const Ground ground = surface.ground(from);
      const Trace trace = surface.trace(from, to);
      const bool stands = ground.found == Answer::yes;
      ASSERT_TRUE(stands ? gap(from) > kRadius + ground.open - 0.01F : gap(from) < kRadius + 0.06F)
          << seed << ", " << i;
      if (!stands) continue;
      const Vec3 end = lerp(from, to, trace.fraction);
      ASSERT_GT(least_gap(from, end), kRadius - 0.01F) << seed << ", " << i;
      ASSERT_TRUE(trace.clear == Answer::yes || gap(end) < kRadius + 0.06F) << seed << ", " << i;
    }
  }
}

TEST_P(RandomCarving, LeavesEdgesThatStopEveryWalkThatATraceDoes) {
  std::vector<Edge> edges;
  for (unsigned seed = 1; seed <= 30; ++seed) {
    scatter(seed);
    const Surface& surface = site.surface();
    for (int i = 0; i < 300; ++i) {
      const Vec3 from = rng.point(centre, 12);
      const Vec3 to = rng.point(from, 3);
      const Trace trace = surface.trace(from, to);
      if (trace.fraction == 0 || trace.fraction == 1) continue;
      surface.edges_near(lerp(from, to, trace.fraction), 0.005F, edges);
      ASSERT_FALSE(edges.empty()) << seed << ", " << i;
    }
  }
}

TEST_P(RandomCarving, GivesPathsWhoseEveryLegIsClear) {
  int found = 0;
  for (unsigned seed = 1; seed <= 30; ++seed) {
    scatter(seed);
    for (int i = 0; i < 30; ++i) {
      const Place from = site.surface().locate(rng.point(centre, 13), 3);
      const Place to = site.surface().locate(rng.point(centre, 13), 3);
      const Walk walk = site.walk(from.at, to.at);
      if (walk.search.found != Answer::yes) continue;
      ++found;
      for (std::size_t leg = 1; leg < walk.points.size(); ++leg) {
        ASSERT_EQ(site.surface().trace(walk.points[leg - 1], walk.points[leg]).clear, Answer::yes)
            << seed << ", " << i << ", leg " << leg << " of " << walk.points.size() - 1;
      }
    }
  }
  EXPECT_GT(found, 750);
}

TEST_P(RandomCarving, LeadsOutToTheSurfaceWithoutGoingNearerToAnyObstacle) {
  int led_out = 0;
  for (unsigned seed = 1; seed <= 30; ++seed) {
    scatter(seed);
    const Surface& surface = site.surface();
    for (int i = 0; i < 60; ++i) {
      const Vec3 from = rng.point(centre, 10);
      const Place out = surface.way_out(from);
      if (out.found != Answer::yes || out.at == from) continue;
      ++led_out;
      ASSERT_EQ(surface.ground(out.at).found, Answer::yes) << seed << ", " << i;
      ASSERT_GT(least_gap(from, out.at), std::min(gap(from), kRadius) - 0.03F) << seed << ", " << i;
    }
  }
  EXPECT_GT(led_out, 400);
}

INSTANTIATE_TEST_SUITE_P(At, RandomCarving, testing::Values(0.0F, 31000.0F));

}  // namespace
}  // namespace maniple::test
