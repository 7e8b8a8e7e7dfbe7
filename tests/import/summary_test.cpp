#include <cmath>

#include "import/mesh_files.hpp"

namespace maniple {
namespace {

using testing::HasSubstr;

// A triangle over 8 square metres of ground that climbs by `rise` in 4 m.
Mesh ramp(float rise) { return {.vertices = {{0, 0, 0}, {0, 0, 4}, {4, rise, 0}}, .triangles = {{0, 1, 2}}}; }

TEST(Summary, MeasuresASlopeAlongItsSurface) {
  const MeshSummary summary = summarise(ramp(3));
  EXPECT_DOUBLE_EQ(summary.walkable_area, 10);
  EXPECT_EQ(summary.inverted_area, 0);
  EXPECT_THAT(summary.max, is_at(4, 3, 4));
  EXPECT_EQ(why_unwalkable(summary), "");
}

TEST(Summary, SlopeLimitIsInclusive) {
  EXPECT_GT(summarise(ramp(4), 45).walkable_area, 0);
  EXPECT_EQ(summarise(ramp(4), 44).walkable_area, 0);
}

TEST(Summary, CountsTrianglesThatHaveNoAreaOrNoVertices) {
  Mesh mesh = ramp(0);
  mesh.triangles.push_back({0, 0, 1});
  mesh.triangles.push_back({0, 1, 99});
  EXPECT_EQ(summarise(mesh).triangles, 3U);
  EXPECT_DOUBLE_EQ(summarise(mesh).walkable_area, 8);
}

TEST(Summary, FloorThatFacesDownBlamesWinding) {
  Mesh mesh = ramp(0);
  mesh.triangles = {{0, 2, 1}};
  EXPECT_DOUBLE_EQ(summarise(mesh).inverted_area, 8);
  EXPECT_THAT(why_unwalkable(summarise(mesh)), HasSubstr("winding"));
}

TEST(Summary, WallsAloneSuggestTheOtherUpAxis) {
  EXPECT_THAT(why_unwalkable(summarise(ramp(400))), HasSubstr("Z up"));
}

TEST(Summary, EmptyMeshSaysSo) { EXPECT_THAT(why_unwalkable(summarise({})), HasSubstr("no triangles")); }

}  // namespace
}  // namespace maniple
