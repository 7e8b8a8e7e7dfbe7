// A fixed line that a body follows where it cannot walk: along a link, or out from under an obstacle.
#pragma once

#include <cstdint>
#include <limits>

#include "base/clock.hpp"

namespace maniple {

struct LinkTraversal {
  static constexpr std::uint8_t kLastLeg = 2;

  Id link;  ///< Names nothing on an escape.
  Vec3 entrance;
  Vec3 bend;
  Vec3 exit;
  std::uint8_t leg = 0;  ///< Which of those three it makes for.
  float speed = 0;       ///< m/s after the entrance
  float best_distance =
      std::numeric_limits<float>::max();  ///< The least distance to the end of the leg so far.
  Tick last_progress = 0;                 ///< When it last got further.
  bool paused = false;                    ///< Its exit, or the place where it is, is not loaded.
  bool turned_back = false;

  Vec3 target() const {
    if (leg == 0) return entrance;
    return leg == kLastLeg ? exit : bend;
  }
};
MANIPLE_FIELDS(LinkTraversal, link, entrance, bend, exit, leg, speed, best_distance, last_progress, paused,
               turned_back)

/// Where a link bends. A short or steep one goes straight up or down at its lower end, and so round the ledge
/// and not through it; any other is straight.
inline Vec3 link_bend(Vec3 from, Vec3 to) {
  constexpr float kShort = 3;  // m
  if (distance(from, to) > std::max(kShort, std::abs(to.y - from.y))) return from;
  return to.y > from.y ? raised(flat(from), to.y) : raised(flat(to), from.y);
}

/// Of a body that is not ready.
struct OffMeshState {
  Id who;
  Vec3 safe;  ///< Where it last stood ready, and how.
  Vec2 safe_facing;
  LinkTraversal traversal;           ///< While it is on a link or escaping.
  Id obstacle;                       ///< The one that it is under, if any.
  bool is_trapped_reported = false;  ///< `trapped` has been reported.
};
MANIPLE_FIELDS(OffMeshState, who, safe, safe_facing, traversal, obstacle, is_trapped_reported)

}  // namespace maniple
