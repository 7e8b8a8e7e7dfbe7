#include "level/exact/obstructions.hpp"

#include <algorithm>

#include "level/exact/slice.hpp"

namespace maniple::exact {
namespace {

constexpr double kHalfWall = 0.002;  // m; a wall is a line from above, and Clipper needs an area
constexpr double kGraze = 0.005;     // m by which a thing may be higher than the step, or lower than the head

Point furthest_from(Point from, std::span<const Point> corners) {
  return std::ranges::max(corners, {}, [&](Point corner) { return inner(corner - from, corner - from); });
}

void add_shadow(const Slice& slice, Shape& shadows) {
  if (slice.empty()) return;
  const Point start = furthest_from(slice.corners().front(), slice.corners());
  const Point end = furthest_from(start, slice.corners());
  const double area = nav::area_of(slice.corners());
  Loop& loop = shadows.emplace_back();
  if (std::abs(area) > kHalfWall * norm(end - start)) {
    for (const Point corner : slice.corners()) loop.push_back(dot_at(corner));
    if (area < 0) std::ranges::reverse(loop);
    return;
  }
  const Point along = (start == end ? Point{1, 0} : unit(end - start)) * kHalfWall;
  const Point right = rightward(along);
  loop = {dot_at(start - along + right), dot_at(end + along + right), dot_at(end + along - right),
          dot_at(start - along - right)};
}

}  // namespace

Shape obstructions_on(const Sheets& sheets, std::uint32_t number, const Build& build) {
  const Sheet& sheet = sheets.all()[number];
  const nav::Bounds bounds = common(sheet.bounds, sheets.bounds());
  const double low = build.step + kGraze;
  const double high = build.height - kGraze;
  Shape shadows;
  std::vector<std::uint32_t> floors = {sheet.facets.front()};
  for (const Facet& facet : sheets.facets()) {
    if (facet.sheet == number || facet.high < sheet.low + low || facet.low > sheet.high + high ||
        !facet.bounds.meets(bounds))
      continue;
    // One floor of a level sheet stands for all.
    if (!sheet.is_level()) sheets.floors_in(facet.bounds, floors);
    for (const std::uint32_t under : floors) {
      const Facet& floor = sheets.facets()[under];
      if (floor.sheet != number || facet.high < floor.low + low || facet.low > floor.high + high) continue;
      Slice slice(facet);
      if (!sheet.is_level()) slice.keep_over(floor);
      slice.keep_between(floor, low, high);
      slice.keep_within(bounds);
      add_shadow(slice, shadows);
    }
  }
  return shadows;
}

}  // namespace maniple::exact
