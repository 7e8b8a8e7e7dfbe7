// Joins the bands of height that a tall tile is baked in. Where a stair or slope runs from one band into the
// next, both trace the same line across it, and their polygons meet on that line.
#pragma once

#include <vector>

#include "level/bake/voxel/voxels.hpp"

namespace maniple::store {

/// A band's voxels overlap those of the next bands, but exactly one band owns each span.
class Band {
 public:
  explicit Band(const Voxels& layout) : voxels(layout) {}

  /// These two hide the spans that other bands own, so that those spans get no regions.
  void hide_spans_of(const Band& below);
  void hide_above(float height);
  /// Makes the hidden spans walkable again.
  void unhide();

  /// Gives each band the other's regions as borders, along which Recast draws straight sides.
  friend void share_regions(Band& below, Band& above);

  Voxels voxels;
  rcCompactHeightfield open;

 private:
  void hide(int span);
  bool owns(int span) const { return is_hidden_.empty() || !is_hidden_[static_cast<std::size_t>(span)]; }

  std::vector<bool> is_hidden_;
  float top_ = 0;  ///< The height above which spans belong to the next band.
};

}  // namespace maniple::store
