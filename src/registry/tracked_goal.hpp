// What a partial move or a follow knows of its goal. Other moves need none of it, so it is kept apart.
#pragma once

#include <cstdint>
#include <limits>

#include "base/clock.hpp"

namespace maniple {

/// What a partial move or a follower knows of a goal that may be unreachable.
struct Fallback {
  Vec3 asked;         ///< The point in the order, or where the target was when the goal was last renewed.
  Vec3 place;         ///< The reachable point nearest to `asked`.
  Tick searched = 0;  ///< When `place` was last searched for; 0 if the terrain has changed since.
  float miss = 0;     ///< m between the two; for a split squad, the sum over its parts.
  float closest = std::numeric_limits<float>::max();  ///< m, the nearest that the move has come to `asked`
  std::uint8_t failures = 0;                          ///< Since `closest` last improved.
  bool is_queued = false;
  bool is_unknown = false;  ///< The last search met missing world.
};
MANIPLE_FIELDS(Fallback, asked, place, searched, miss, closest, failures, is_queued, is_unknown)

/// What a follower knows of its target.
struct Tracking {
  Vec3 at;
  Vec2 velocity;
  // The rest is for squads only.
  Vec3 slots_for;  ///< Where the target was when the slots last moved.
  Vec3 tail;       ///< The middle of the last rank.
  float pace = 0;  ///< m/s at which the slots move
};
MANIPLE_FIELDS(Tracking, at, velocity, slots_for, tail, pace)

struct TrackedGoal {
  Fallback fallback;
  Tracking tracking;
};
MANIPLE_FIELDS(TrackedGoal, fallback, tracking)

}  // namespace maniple
