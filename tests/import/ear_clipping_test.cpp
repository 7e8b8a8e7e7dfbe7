#include "level/import/mesh/ear_clipping.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace maniple::importer {
namespace {

TriangleSoup triangulated(const std::vector<Point>& outline) {
  TriangleSoup soup{.points = outline};
  std::vector<std::uint32_t> corners(outline.size());
  std::iota(corners.begin(), corners.end(), 0U);
  EXPECT_TRUE(add_polygon(corners, soup));
  return soup;
}

// Signed areas always add up to the polygon's. Unsigned ones do only if no triangle strays outside it.
double area_covered(const TriangleSoup& soup) {
  double area = 0;
  for (const auto& [a, b, c] : soup.triangles) {
    const Point normal =
        cross(difference(soup.points[b], soup.points[a]), difference(soup.points[c], soup.points[a]));
    area += std::sqrt(dot(normal, normal)) / 2;
  }
  return area;
}

RC_GTEST_PROP(Polygon, SkylineIsCoveredExactlyInAnyPlaneFromAnyCorner, ()) {
  const auto heights = *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 6)));
  std::vector<Point> outline{{static_cast<double>(heights.size()), 0, 0}, {0, 0, 0}};
  double x = 0;
  for (const double height : heights) {
    outline.push_back({x, height, 0});
    outline.push_back({++x, height, 0});
  }
  const int first_axis = *rc::gen::inRange(0, 3);
  for (Point& point : outline) std::ranges::rotate(point, point.begin() + first_axis);
  std::ranges::rotate(outline, outline.begin() + *rc::gen::inRange<std::ptrdiff_t>(0, std::ssize(outline)));
  if (*rc::gen::arbitrary<bool>()) std::ranges::reverse(outline);

  const TriangleSoup soup = triangulated(outline);
  RC_ASSERT(soup.triangles.size() == outline.size() - 2);
  RC_ASSERT(area_covered(soup) == std::reduce(heights.begin(), heights.end(), 0.0));
}

TEST(Polygon, BridgedHoleStaysOpen) {
  const TriangleSoup soup = triangulated({{0, 0, 0},
                                          {6, 0, 0},
                                          {6, 6, 0},
                                          {0, 6, 0},
                                          {0, 0, 0},
                                          {2, 2, 0},
                                          {2, 4, 0},
                                          {4, 4, 0},
                                          {4, 2, 0},
                                          {2, 2, 0}});
  EXPECT_EQ(soup.triangles.size(), 8U);
  EXPECT_DOUBLE_EQ(area_covered(soup), 32);
}

TEST(Polygon, DegenerateOutlinesKeepTheirCount) {
  EXPECT_EQ(triangulated({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}}).triangles.size(), 3U);
  EXPECT_EQ(triangulated({{0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}}).triangles.size(), 2U);
  EXPECT_EQ(triangulated({{0, 0, 0}, {1, 1, 0}}).triangles.size(), 0U);
}

}  // namespace
}  // namespace maniple::importer
