// The state of a body that is not ready, and the fixed line that it follows along a link or on an escape.
#pragma once

#include <cstdint>
#include <limits>

#include "base/clock.hpp"
#include "maniple/encounter.hpp"

namespace maniple {

struct LinkTraversal {
  static constexpr std::uint8_t kLastLeg = 2;

  Id link;  ///< Null on an escape from under an obstacle.
  Vec3 entrance;
  Vec3 bend;
  Vec3 exit;
  std::uint8_t leg = 0;  ///< 0, 1 or 2: heading for the entrance, the bend or the exit.
  float speed = 0;       ///< m/s after the entrance
  float best_distance = std::numeric_limits<float>::max();  ///< m to the end of the leg, the least so far
  Tick last_progress = 0;                                   ///< When the body last got further.
  bool paused = false;  ///< The world at the exit, or at the body, is not loaded.
  bool turned_back = false;

  Vec3 target() const {
    if (leg == 0) return entrance;
    return leg == kLastLeg ? exit : bend;
  }
};
MANIPLE_FIELDS(LinkTraversal, link, entrance, bend, exit, leg, speed, best_distance, last_progress, paused,
               turned_back)

/// Where a link bends. A short or steep link is vertical at its lower end, so that it goes round the ledge
/// and not through it. Any other link is straight.
inline Vec3 link_bend(Vec3 from, Vec3 to) {
  constexpr float kShort = 3;  // m
  if (distance_xz(from, to) > std::max(kShort, std::abs(to.y - from.y))) return from;
  return to.y > from.y ? with_y(flat(from), to.y) : with_y(flat(to), from.y);
}

/// A crossing that the game carries out.
struct GameCrossing {
  Id lease;            ///< On the link: one of its places. It stays set after the lease has ended.
  Serial request = 0;  ///< 0 once the request has ended, and the body is about to get off.
  Serial move = 0;     ///< The move that the body had when it asked.
  float timeout = 0;   ///< s
  Conclusion conclusion = {};
};
MANIPLE_FIELDS(GameCrossing, lease, request, move, timeout, conclusion)

/// A unit's attempt at a door. It is kept for a while after its end, to count the attempts in a row.
struct DoorOpening {
  Id door;
  Id who;
  Id lease;                  ///< On the door.
  Serial request = 0;        ///< 0 once the attempt has ended.
  Vec3 at;                   ///< Where the unit stood when it began.
  Tick until = 0;            ///< When the door opens; afterwards, when the attempt is forgotten.
  std::uint8_t repeats = 0;  ///< How many attempts from the same place came just before.
};
MANIPLE_FIELDS(DoorOpening, door, who, lease, request, at, until, repeats)

/// Exists only while the body is not ready.
struct OffMeshState {
  Id who;
  Vec3 safe;  ///< The body's last position and facing while it was ready.
  Vec2 safe_facing;
  LinkTraversal traversal;           ///< Used while on a link or escaping.
  Id obstacle;                       ///< The obstacle that the body is under, if any.
  bool is_trapped_reported = false;  ///< The `trapped` event has been sent.
  GameCrossing by_game;
};
MANIPLE_FIELDS(OffMeshState, who, safe, safe_facing, traversal, obstacle, is_trapped_reported, by_game)

}  // namespace maniple
