// Removes the floor inside solid boxes and closed meshes.
#pragma once

#include <span>
#include <vector>

#include "level/bake/voxel/voxels.hpp"

namespace maniple::store {

void clear_inside_boxes(rcContext& context, std::span<const Region> boxes, const Build& build,
                        const Voxels& voxels, rcCompactHeightfield& open);

/// The smallest closed mesh that contains a point decides whether the point is solid. So a room inside a
/// block keeps its floor, and a block inside a room has none.
void clear_inside_closed_meshes(std::span<const Face> faces, const Build& build, const Voxels& voxels,
                                rcCompactHeightfield& open);

/// The rules of the two functions above, for single points.
class SolidInteriors {
 public:
  SolidInteriors(std::span<const Region> boxes, std::span<const Face> faces);

  bool contains(Vec3 point) const;

 private:
  std::span<const Region> boxes_;
  std::vector<std::vector<const Face*>> closed_meshes_;
};

}  // namespace maniple::store
