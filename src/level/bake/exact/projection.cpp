#include "level/bake/exact/projection.hpp"

#include <algorithm>

#include "level/bake/exact/clipped_facet.hpp"

namespace maniple::exact {
namespace {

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
  loop = wall_between(start, end);
}

}  // namespace

Shape shadows_on(const Sheets& sheets, std::uint32_t number, const ShadowQuery& query) {
  const Sheet& sheet = sheets.all()[number];
  const nav::Bounds bounds = common(sheet.bounds.grown(query.margin), sheets.bounds().grown(query.margin));
  const auto is_in_range = [&](const Facet& facet, const auto& floor) {
    return facet.high >= floor.low + query.low && facet.low <= floor.high + query.high;
  };
  Shape shadows;
  std::vector<std::uint32_t> floors = {sheet.facets.front()};
  for (const Facet& facet : sheets.facets()) {
    if (facet.sheet == number || !is_in_range(facet, sheet) || !facet.bounds.meets(bounds) ||
        (!query.among.empty() && !std::ranges::binary_search(query.among, facet.sheet)))
      continue;
    // One floor of a level sheet stands for all.
    if (!sheet.is_level()) sheets.floors_in(facet.bounds.grown(query.margin), floors);
    for (const std::uint32_t under : floors) {
      const Facet& floor = sheets.facets()[under];
      if (floor.sheet != number || !is_in_range(facet, floor)) continue;
      Slice slice(facet);
      if (!sheet.is_level()) slice.keep_over(floor, query.margin);
      slice.keep_between(floor, query.low, query.high);
      slice.keep_within(bounds);
      add_shadow(slice, shadows);
    }
  }
  return shadows;
}

}  // namespace maniple::exact
