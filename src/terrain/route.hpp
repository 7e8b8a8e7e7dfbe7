// A path with what a crowd needs to know about it: the room at its corners, and its chokepoints.
#pragma once

#include <cstdint>
#include <vector>

#include "base/vec.hpp"
#include "terrain/chokepoint.hpp"
#include "terrain/path_finder.hpp"

namespace maniple {

struct Corner {
  Vec3 at;
  Vec3 outer;  ///< The furthest point from the wall at which a file may round the corner.
  bool turns_right = false;
  float to_go = 0;  ///< m from here to the route's end
};
MANIPLE_FIELDS(Corner, at, outer, turns_right, to_go)

MANIPLE_FIELDS(Crossing, link, from, to, speed, beyond)

/// A route that takes a link ends at the start of that link.
struct Route {
  /// Excludes the start and the end. Up to `exact_until`, each corner is visible from the one before. The
  /// later entries are waypoints of the unrefined part.
  std::vector<Corner> corners;
  std::vector<Chokepoint> chokepoints;  ///< In route order, on the exact stretch only.
  Vec3 end;
  float length = 0;
  Crossing crossing;
  std::uint32_t exact_until = ~0U;
  bool is_provisional = false;  ///< Planned roughly, and to be planned again.
  bool avoids_bodies = false;   ///< Some corners go around bodies, which traces do not see.

  bool is_exact() const { return exact_until >= corners.size(); }
};
MANIPLE_FIELDS(Route, corners, chokepoints, end, length, crossing, exact_until, is_provisional, avoids_bodies)

}  // namespace maniple
