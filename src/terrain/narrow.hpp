// Where a route is narrow.
#pragma once

#include "base/vec.hpp"

namespace maniple {

inline constexpr float kNarrowWidth = 11;  // radii; two crowds that meet in anything less jam
inline constexpr float kNarrowSpacing =
    1.25F;                                    // radii; under the thickness of the thinnest wall on a surface
inline constexpr float kAlongPassage = 0.5F;  // cosine; a route that crosses a passage does not go along it

/// One cross-section of a door or a passage.
struct Narrow {
  Vec3 middle;
  Vec2 heading;  ///< Along the passage, the way that the route goes.
  float to_go = 0;
  float width = 0;  ///< m, of the surface: a body's diameter less than the gap between the walls.
};
MANIPLE_FIELDS(Narrow, middle, heading, to_go, width)

}  // namespace maniple
