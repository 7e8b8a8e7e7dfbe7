#include "level/bake/exact/projection.hpp"

#include <algorithm>

#include "level/bake/exact/clipped_facet.hpp"

namespace maniple::exact {
namespace {

Point furthest_from(Point from, std::span<const Point> corners) {
  return std::ranges::max(corners, {}, [&](Point corner) { return dot(corner - from, corner - from); });
}

void add_projection(const ClippedFacet& part, Shape& projected) {
  if (part.empty()) return;
  const Point start = furthest_from(part.corners().front(), part.corners());
  const Point end = furthest_from(start, part.corners());
  const double area = nav::area_of(part.corners());
  Loop& loop = projected.emplace_back();
  if (std::abs(area) > kHalfWall * norm(end - start)) {
    for (const Point corner : part.corners()) loop.push_back(to_int_point(corner));
    if (area < 0) std::ranges::reverse(loop);
    return;
  }
  loop = wall_between(start, end);
}

}  // namespace

Shape project_onto(const FloorGroups& groups, std::uint32_t number, const ProjectionQuery& query) {
  const FloorGroup& group = groups.all()[number];
  const nav::Bounds bounds = common(group.bounds.grown(query.margin), groups.bounds().grown(query.margin));
  const auto is_in_range = [&](const Facet& facet, const auto& floor) {
    return facet.high >= floor.low + query.low && facet.low <= floor.high + query.high;
  };
  Shape projected;
  std::vector<std::uint32_t> floors = {group.facets.front()};
  for (const Facet& facet : groups.facets()) {
    if (facet.group == number || !is_in_range(facet, group) || !facet.bounds.meets(bounds) ||
        (!query.among.empty() && !std::ranges::binary_search(query.among, facet.group)))
      continue;
    // A level group is one plane, so any one of its facets will do.
    if (!group.is_level()) groups.floors_in(facet.bounds.grown(query.margin), floors);
    for (const std::uint32_t under : floors) {
      const Facet& floor = groups.facets()[under];
      if (floor.group != number || !is_in_range(facet, floor)) continue;
      ClippedFacet part(facet);
      if (!group.is_level()) part.keep_over(floor, query.margin);
      part.keep_between(floor, query.low, query.high);
      part.keep_within(bounds);
      add_projection(part, projected);
    }
  }
  return projected;
}

}  // namespace maniple::exact
