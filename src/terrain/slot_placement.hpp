// Fits a pattern of slots to the ground.
#pragma once

#include <span>
#include <vector>

#include "terrain/nav_query.hpp"

namespace maniple {

struct SlotPlacement {
  Vec3 anchor;                    ///< On the surface.
  std::span<const Vec2> offsets;  ///< From the anchor. Slots that are close together are adjacent here.
  float separation = 0;           ///< m that a moved slot keeps from all others
  float height = 0;               ///< m; the bodies' height, which separates one storey from the next
};

/// Gives each offset a position that is reachable from the anchor: the offset itself, or else the nearest
/// free position. The answer is no if there is not room for all.
Answer place_slots(const Surface& surface, const SlotPlacement& pattern, NavQuery& nav,
                   std::vector<Vec3>& slots);

}  // namespace maniple
