// A path with what a crowd needs to know of it: how much room its corners have, and where it is narrow.
#pragma once

#include <cstdint>
#include <vector>

#include "base/vec.hpp"
#include "terrain/chokepoint.hpp"
#include "terrain/path_finder.hpp"

namespace maniple {

struct Corner {
  Vec3 at;
  Vec3 outer;  ///< The furthest place, away from the wall, where a file may round it.
  bool turns_right = false;
  float to_go = 0;  ///< m from here to the route's end
};
MANIPLE_FIELDS(Corner, at, outer, turns_right, to_go)

MANIPLE_FIELDS(Crossing, link, from, to, speed, beyond)

/// One that takes a link ends where that starts.
struct Route {
  /// Without the start and the end. Each is in view of the last as far as `exact_until`. Those after it are
  /// waypoints of a stretch that has not been refined.
  std::vector<Corner> corners;
  std::vector<Chokepoint> chokepoints;  ///< In the order met, on the exact stretch.
  Vec3 end;
  float length = 0;
  Crossing crossing;
  std::uint32_t exact_until = ~0U;
  bool is_provisional = false;  ///< It was made in haste, and is to be planned again.
  bool avoids_bodies = false;   ///< Some of its corners are round bodies, which no trace sees.

  bool is_exact() const { return exact_until >= corners.size(); }
};
MANIPLE_FIELDS(Route, corners, chokepoints, end, length, crossing, exact_until, is_provisional, avoids_bodies)

}  // namespace maniple
