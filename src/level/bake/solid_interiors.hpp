// Takes away the floor inside solid things.
#pragma once

#include <span>
#include <vector>

#include "level/bake/voxel/voxels.hpp"

namespace maniple::store {

void fill_boxes(rcContext& context, std::span<const Region> boxes, const Build& build, const Voxels& voxels,
                rcCompactHeightfield& open);

/// The smallest shell round a place says whether it is solid, so a room in a block keeps its floor, and a
/// block in a room has none.
void fill_shells(std::span<const Face> faces, const Build& build, const Voxels& voxels,
                 rcCompactHeightfield& open);

/// The same two rules, for single points.
class Insides {
 public:
  Insides(std::span<const Region> boxes, std::span<const Face> faces);

  bool has(Vec3 point) const;

 private:
  std::span<const Region> boxes_;
  std::vector<std::vector<const Face*>> shells_;
};

}  // namespace maniple::store
