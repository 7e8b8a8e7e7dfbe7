// Finds the solid boxes near a tile.
#pragma once

#include <algorithm>
#include <iterator>
#include <span>
#include <vector>

#include "level/geometry/faces.hpp"

namespace maniple::store {

class BoxIndex {
 public:
  explicit BoxIndex(std::span<const Region> boxes) {
    for (const Region& box : boxes) (box.max.x - box.min.x > kLongest ? long_ : short_).push_back(box);
    std::ranges::sort(short_, {}, west_of);
  }

  std::vector<Region> around(TileKey key, float margin) const {
    const Footprint footprint(key, margin);
    const auto touches = [&](const Region& box) { return footprint.touches(box); };
    std::vector<Region> near;
    std::ranges::copy_if(long_, std::back_inserter(near), touches);
    std::copy_if(std::ranges::lower_bound(short_, key.corner().x - margin - kLongest - 1, {}, west_of),
                 std::ranges::upper_bound(short_, key.far_corner().x + margin, {}, west_of),
                 std::back_inserter(near), touches);
    return near;
  }

 private:
  static constexpr float kLongest = 64;  // m along X

  static float west_of(const Region& box) { return box.min.x; }

  std::vector<Region> short_;  ///< From west to east.
  std::vector<Region> long_;
};

}  // namespace maniple::store
