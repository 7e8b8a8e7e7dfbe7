// Chokepoints: the narrow cross-sections of a route.
#pragma once

#include <algorithm>

#include "base/vec.hpp"

namespace maniple {

/// The width of surface, in metres, under which a place is a chokepoint: two crowds that meet there obstruct
/// each other. For all but the widest bodies, a level has precomputed the chokepoints up to this width.
constexpr float chokepoint_width(float radius) { return std::max(std::min(20 * radius, 8.0F), 11 * radius); }

/// m between the cross-sections of a passage. The minimum is less than the thinnest wall on a surface.
constexpr float section_spacing(float radius, float width = 0) { return std::max(1.25F * radius, width / 4); }

inline constexpr float kAlongPassage = 0.5F;  // cosine; a route at a wider angle crosses the passage instead

/// One cross-section of a door or a passage.
struct Chokepoint {
  Vec3 middle;
  Vec2 heading;     ///< Along the passage, in the route's direction.
  float to_go = 0;  ///< m from here to the route's end
  float width = 0;  ///< m, of the surface: a body's diameter less than the gap between the walls.
};
MANIPLE_FIELDS(Chokepoint, middle, heading, to_go, width)

}  // namespace maniple
