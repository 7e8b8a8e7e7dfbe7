// Where a tile is baked in bands of height, a stair or a slope runs from one into the next. Both trace the
// same line across it, and their polygons are joined there.
#pragma once

#include <vector>

#include "level/bake/voxel/voxels.hpp"

namespace maniple::store {

/// Its voxels overlap those of the next bands, but each span is the own of one band.
class Band {
 public:
  explicit Band(const Voxels& layout) : voxels(layout) {}

  /// These two hide the spans of other bands, so that they get no regions ...
  void leave_to(const Band& below);
  void leave_above(float height);
  /// ... and this shows them again.
  void take_back();

  /// Gives each band the other's regions as borders, along which Recast draws straight sides.
  friend void share_regions(Band& below, Band& above);

  Voxels voxels;
  rcCompactHeightfield open;

 private:
  void leave(int span);
  bool owns(int span) const { return is_left_.empty() || !is_left_[static_cast<std::size_t>(span)]; }

  std::vector<bool> is_left_;
  float top_ = 0;  ///< The height above which it leaves its spans.
};

/// Makes neighbours of the polygons that have a side in common, to within so many metres of height.
void join_bands(Tile& tile, float tolerance);

}  // namespace maniple::store
