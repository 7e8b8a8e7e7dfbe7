#include "level/bake/voxel/erode.hpp"

#include <Recast.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <vector>

namespace maniple::store {
namespace {

/// A span, and the offset in cells from it to an obstacle.
struct Reach {
  int span;
  int x;
  int z;
  int to_x;
  int to_z;
};

/// The walkable span next to this one in a direction, or -1.
int neighbour(const rcCompactHeightfield& field, int span, int x, int z, int side) {
  const int layer = rcGetCon(field.spans[span], side);
  if (layer == RC_NOT_CONNECTED) return -1;
  const rcCompactCell& cell =
      field.cells[x + rcGetDirOffsetX(side) + (z + rcGetDirOffsetY(side)) * field.width];
  const int next = static_cast<int>(cell.index) + layer;
  return field.areas[next] == RC_NULL_AREA ? -1 : next;
}

std::vector<Reach> rim_of(const rcCompactHeightfield& field) {
  std::vector<Reach> rim;
  for (int z = 0; z < field.height; ++z) {
    for (int x = 0; x < field.width; ++x) {
      const rcCompactCell& cell = field.cells[x + z * field.width];
      for (int span = cell.index; span < static_cast<int>(cell.index + cell.count); ++span) {
        for (int side = 0; side < 4; ++side) {
          if (neighbour(field, span, x, z, side) >= 0) continue;
          rim.push_back({span, x, z, rcGetDirOffsetX(side), rcGetDirOffsetY(side)});
        }
      }
    }
  }
  return rim;
}

}  // namespace

void erode(rcCompactHeightfield& field, float radius) {
  constexpr int kFar = std::numeric_limits<int>::max();
  std::vector<int> nearest(static_cast<std::size_t>(field.spanCount), kFar);
  std::vector<Reach> queue = rim_of(field);
  for (const Reach& reach : queue) nearest[reach.span] = 1;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const Reach from = queue[head];
    for (int side = 0; side < 4; ++side) {
      const int span = neighbour(field, from.span, from.x, from.z, side);
      const int step_x = rcGetDirOffsetX(side);
      const int step_z = rcGetDirOffsetY(side);
      const Reach next{span, from.x + step_x, from.z + step_z, from.to_x - step_x, from.to_z - step_z};
      const int squared = next.to_x * next.to_x + next.to_z * next.to_z;
      const int gap_x = std::max(std::abs(next.to_x) - 1, 0);
      const int gap_z = std::max(std::abs(next.to_z) - 1, 0);
      const bool too_near = static_cast<float>(gap_x * gap_x + gap_z * gap_z) < radius * radius;
      if (span < 0 || !too_near || squared >= nearest[span]) continue;
      nearest[span] = squared;
      queue.push_back(next);
    }
  }
  for (int span = 0; span < field.spanCount; ++span) {
    if (nearest[span] != kFar) field.areas[span] = RC_NULL_AREA;
  }
}

}  // namespace maniple::store
