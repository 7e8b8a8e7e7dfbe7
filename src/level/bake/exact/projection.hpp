// Projects the geometry above a floor group onto it, to find the walls and roofs.
#pragma once

#include "level/bake/exact/floor_groups.hpp"

namespace maniple::exact {

struct ProjectionQuery {
  double low = 0;  ///< m above the floor group
  double high = 0;
  double margin = 0;  ///< m beyond the group's facets, or beyond its bounds if it is level
  /// If not empty, only the triangles of these groups are projected. Sorted.
  std::span<const std::uint32_t> among = {};
};

/// The outlines of the other triangles that lie over a group, in a range of heights. The loops may overlap.
Shape project_onto(const FloorGroups& groups, std::uint32_t number, const ProjectionQuery& query);

}  // namespace maniple::exact
