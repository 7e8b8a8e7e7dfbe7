// Where a route is narrow.
#pragma once

#include <algorithm>

#include "base/vec.hpp"

namespace maniple {

/// m of surface, under which a place is narrow: two crowds that meet there get in each other's way. For all
/// but the widest bodies it is no more than a level keeps.
constexpr float chokepoint_width(float radius) { return std::max(std::min(20 * radius, 8.0F), 11 * radius); }

/// m from one cross-section of a passage to the next. The least is under the thinnest wall on a surface.
constexpr float section_spacing(float radius, float width = 0) { return std::max(1.25F * radius, width / 4); }

inline constexpr float kAlongPassage = 0.5F;  // cosine; a route that crosses a passage does not go along it

/// One cross-section of a door or a passage.
struct Chokepoint {
  Vec3 middle;
  Vec2 heading;  ///< Along the passage, the way that the route goes.
  float to_go = 0;
  float width = 0;  ///< m, of the surface: a body's diameter less than the gap between the walls.
};
MANIPLE_FIELDS(Chokepoint, middle, heading, to_go, width)

}  // namespace maniple
