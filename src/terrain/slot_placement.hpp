// Fits a pattern of slots to the ground.
#pragma once

#include <span>
#include <vector>

#include "terrain/nav_query.hpp"

namespace maniple {

struct SlotPlacement {
  Vec3 anchor;                    ///< On the surface.
  std::span<const Vec2> offsets;  ///< From the anchor; near ones next to each other in the list.
  float separation = 0;           ///< m that a moved slot keeps from all others
  float height = 0;               ///< m; of the bodies, which tells one storey from the next
};

/// Gives each offset a place that can be walked to from the anchor: its own, or else the nearest that is
/// free. The answer is no if there is not room for all.
Answer place_slots(const Surface& surface, const SlotPlacement& pattern, NavQuery& nav,
                   std::vector<Vec3>& slots);

}  // namespace maniple
