// What a baked level answers, asked directly and not through a world.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "core/recording_draw.hpp"
#include "core/test_level.hpp"

namespace maniple::test {
namespace {

bool has_path(const Surface& surface, Vec3 from, Vec3 to) {
  std::vector<Vec3> corners;
  return surface.find_path(from, to, corners).found == Answer::yes;
}

TEST(Surface, LocateKeepsTheRadiusFromWallsAndDrops) {
  Level level = two_rooms(2).level();
  const Surface& surface = **level.surface({});
  EXPECT_EQ(surface.locate({-5, 0, 5}, 0).at, (Vec3{-5, 0, 5}));
  EXPECT_EQ(surface.locate({-0.5F, 0, 5}, 0.1F).found, Answer::no);
  EXPECT_NEAR(surface.locate({-0.5F, 0, 5}, 1).at.x, -0.8, 0.12);
  EXPECT_NEAR(surface.locate({-5, 0, 10.2F}, 1).at.z, 9.6, 0.12);
  EXPECT_EQ(surface.locate({-5, 0, 500}, 100).found, Answer::no);
}

TEST(Surface, APointThatIsLocatedHasGroundThoughItsEdgeIsTheSeamOfTwoTiles) {
  for (int decimetres = 1; decimetres <= 8; ++decimetres) {
    const float end = 0.1F * static_cast<float>(decimetres);
    Level level = *make_level({}, {.boxes = {slab(-6, end, -6, end)}, .cell = 0.1F});
    const Surface& surface = **level.surface({});
    for (const Vec3 point : {Vec3{0, 0, -3}, Vec3{-3, 0, 0}, Vec3{}}) {
      const Place place = surface.locate(point, 1);
      ASSERT_EQ(place.found, Answer::yes);
      EXPECT_EQ(surface.ground(place.at).found, Answer::yes) << end;
    }
  }
}

TEST(Surface, ThereIsNoFloorInsideALargeBox) {
  Level level = TestLevel{.boxes = {slab(-10, 10, -10, 10), {{-4, 0, -4}, {4, 6, 4}}}}.level();
  const Place inside = (*level.surface({}))->locate({0, 0, 0}, 0.5F);
  EXPECT_EQ(inside.found, Answer::no) << inside.at.y;
}

TEST(Surface, StoreysAreToldApart) {
  Level level = deck().level();
  const Surface& surface = **level.surface({});
  EXPECT_EQ(surface.ground({0, 0, 0}).height, 0);
  EXPECT_EQ(surface.ground({0, 3, 0}).height, 3);
  EXPECT_EQ(surface.trace({0, 0, 0}, {2, 0, 2}).clear, Answer::yes);
  EXPECT_EQ(surface.trace({0, 0, 0}, {2, 3, 2}).clear, Answer::no);
  std::vector<Edge> edges;
  surface.edges_near({-4, 3, 0}, 1, edges);
  EXPECT_FALSE(edges.empty());
  surface.edges_near({-4, 0, 0}, 1, edges);
  EXPECT_TRUE(edges.empty());
}

TEST(Surface, GroundClaimsNoMoreFlatOrOpenSpaceThanThereIs) {
  Level level = TestLevel{.boxes = {slab(-10, 0, -10, 10), slab(0, 10, -10, 10, 0.3F)}}.level();
  const Surface& surface = **level.surface({});
  for (int i = 1; i < 95; ++i) {
    const float x = -0.1F * static_cast<float>(i);
    const Ground ground = surface.ground({x, 0, x / 2});
    ASSERT_EQ(ground.found, Answer::yes) << x;
    EXPECT_LE(ground.flat, -x + 0.01F);
    EXPECT_LE(ground.open, x + 9.7F);
  }
}

TEST(Surface, AnEdgeHasTheSurfaceOnItsRightAndATraceStopsAtIt) {
  Level level = field(5).level();
  const Surface& surface = **level.surface({});
  std::vector<Edge> edges;
  surface.edges_near({}, 10, edges);
  EXPECT_GE(edges.size(), 4U);
  for (const Edge& edge : edges) EXPECT_GT(edge.from.x * edge.to.z - edge.from.z * edge.to.x, 0);
  const Trace trace = surface.trace({}, {10, 0, 0});
  EXPECT_EQ(trace.clear, Answer::no);
  EXPECT_NEAR(trace.fraction, 0.46, 0.02);
}

TEST(Surface, APathOfAThousandBendsIsWholeAndEachLegIsClear) {
  Level level = switchbacks(1000).level();
  const Surface& surface = **level.surface({});
  Vec3 from = {1, 0, 1};
  const Vec3 to = {2001, 0, 1};
  std::vector<Vec3> corners;
  const Search search = surface.find_path(from, to, corners);
  ASSERT_EQ(search.found, Answer::yes);
  EXPECT_GE(search.work, 1000U);
  EXPECT_GE(corners.size(), 1000U);
  corners.push_back(to);
  const TestLevel site = switchbacks(1000);
  for (const Vec3 corner : corners) {
    const Vec3 middle = {(from.x + corner.x) / 2, 0, (from.z + corner.z) / 2};
    ASSERT_GE(site.gap_to_wall(middle, 0.45F, 1.8F), 0.3F) << middle.x;
    ASSERT_LT(corner.x - from.x, 2.5F) << middle.x;
    from = corner;
  }
}

TEST(Surface, APathThatStopsShortIsNoPath) {
  TestLevel site = switchbacks(20);
  site.boxes.push_back(wall(39.9F, 40.1F, 0, 6));
  Level level = site.level();
  EXPECT_TRUE(has_path(**level.surface({}), {1, 0, 1}, {39, 0, 1}));
  EXPECT_FALSE(has_path(**level.surface({}), {1, 0, 1}, {41, 0, 1}));
}

TEST(Surface, TheDefaultBakeOpensADoorThatFitsAndShutsOneThatDoesNotAtAnyAngle) {
  for (const float turn : {0.0F, 10.0F, 27.0F, 45.0F, 71.0F}) {
    for (const auto& [door, fits] : {std::pair(1.2F, true), {0.7F, false}}) {
      const TestLevel site{
          .boxes = {slab(-3, 3, -3, 3), wall(-0.3F, 0.3F, -3, -door / 2), wall(-0.3F, 0.3F, door / 2, 3)},
          .cell = 0,
          .turn = turn,
          .origin = {0.03F, 0, 0.07F}};
      Level level = site.level();
      EXPECT_EQ(has_path(**level.surface({}), site.place({-2, 0, 1}), site.place({2, 0, 1})), fits)
          << door << " m at " << turn << " degrees";
    }
  }
}

TEST(Level, BakesOnceForEachBuildAndDrawsEach) {
  Level level = field(5).level();
  const Surface* usual = *level.surface({});
  EXPECT_EQ(*level.surface({}), usual);
  EXPECT_EQ(*level.surface({.radius = 0.39F}), usual);
  EXPECT_NE(*level.surface({.radius = 1}), usual);
  RecordingDraw sketch;
  level.draw(sketch);
  const auto drawn = testing::Not(testing::IsEmpty());
  EXPECT_THAT(sketch.layers, testing::ElementsAre(testing::Pair("navmesh 0.4 m", drawn),
                                                  testing::Pair("navmesh 1 m", drawn)));
}

TEST(Level, TilesBakedInAnyOrderMakeTheSameNavmeshAndEachIsReported) {
  const auto navmesh = [](const ParallelFor& parallel_for) {
    std::size_t reports = 0;
    std::size_t tiles = 0;
    const auto progress = [&](std::size_t done, std::size_t total) {
      EXPECT_EQ(done, ++reports);
      tiles = total;
    };
    Level level = *make_level({}, {switchbacks(60).boxes, 0.2F, parallel_for, progress});
    EXPECT_TRUE(level.surface({}));
    EXPECT_GT(tiles, 1U);
    EXPECT_EQ(reports, tiles);
    RecordingDraw sketch;
    level.draw(sketch);
    return sketch.layers.at("navmesh");
  };
  const auto backwards = [](std::size_t count, const auto& task) {
    while (count > 0) task(--count);
  };
  EXPECT_TRUE(navmesh(backwards) == navmesh({}));
}

TEST(Level, BadGeometryIsAnErrorThatSaysWhy) {
  const auto message = [](const Mesh& mesh, const LevelDef& def = {}) {
    const Result<Level> level = make_level(mesh, def);
    return level ? "" : level.error().message;
  };
  const std::vector<Vec3> corners = {{0, 0, 0}, {0, 0, 9}, {9, 0, 0}};
  const float nan = std::numeric_limits<float>::quiet_NaN();
  using testing::HasSubstr;
  EXPECT_EQ(message({corners, {{0, 1, 2}}}), "");
  EXPECT_NE(message({}), "");
  EXPECT_THAT(message({corners, {{0, 2, 1}}}), HasSubstr("winding"));
  EXPECT_THAT(message({corners, {{0, 1, 3}}}), HasSubstr("vertex 3"));
  EXPECT_THAT(message({{{0, 0, 0}, {0, 0, 9}, {nan, 0, 0}}, {{0, 1, 2}}}), HasSubstr("origin"));
  EXPECT_THAT(message({}, {.boxes = {{{1, 0, 0}, {0, 1, 1}}}}), HasSubstr("min"));
  EXPECT_THAT(message({}, {.boxes = field().boxes, .cell = -1}), HasSubstr("cell"));
}

}  // namespace
}  // namespace maniple::test
