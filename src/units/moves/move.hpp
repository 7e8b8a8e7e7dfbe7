// The state of a move: one order to a unit or a squad.
#pragma once

#include <cstdint>

#include "ownership/ledger.hpp"
#include "units/traffic/progress.hpp"

namespace maniple {

/// How far a move's bodies are going.
enum class GoalReach : std::uint8_t {
  whole,    ///< To the move's goal.
  failed,   ///< Nowhere: the goal is unreachable, and the nearest place to it is not yet known.
  nearest,  ///< To the nearest reachable place.
};

/// What a partial move or a follower knows of a goal that may be unreachable.
struct Fallback {
  GoalReach reach = GoalReach::whole;
  Vec3 asked;         ///< The point in the order, or where the target was when the goal was last renewed.
  Vec3 place;         ///< The reachable point nearest to `asked`.
  float miss = 0;     ///< m between the two; for a split squad, the sum over its parts.
  Tick searched = 0;  ///< When `place` was last searched for; 0 if the terrain has changed since.
  std::uint8_t failures = 0;    ///< Since `closest` last improved.
  float closest = kUnmeasured;  ///< m, the nearest that the move has come to `asked`
  bool is_queued = false;
  bool is_unknown = false;  ///< The last search met missing world.
  bool is_split = false;    ///< The soldiers cannot all get to one place.
};
MANIPLE_FIELDS(Fallback, reach, asked, place, miss, searched, failures, closest, is_queued, is_unknown,
               is_split)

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

/// A move lasts from its start until it ends, which it does exactly once.
struct Move {
  Id who;
  Tick settled = 0;  ///< Ticks for which all its agents have stood on their goals.
  Purpose purpose = Purpose::order;
  Ticket ticket;
  Vec3 destination;
  float snap = 0;  ///< m
  Vec2 facing;     ///< Zero if none was asked for.
  Id target;       ///< The body that it follows.
  float gap = 0;   ///< m to keep behind the target
  Id blocker;
  bool planned = false;  ///< The move's agents have their goals.
  float patience = 0;    ///< s
  float speed = 0;       ///< m/s; 0 means the body's own speed.
  Id owner;              ///< `who`, or the group that has reserved it.
  bool is_partial = false;
  Fallback fallback;
  Tracking tracking;
  std::uint64_t priority_number = 0;  ///< As in `RightOfWay`.

  /// Time spent settling on the old destination does not count for the new one.
  void set_destination(Vec3 point) {
    destination = point;
    settled = 0;
  }
};
MANIPLE_FIELDS(Move, who, settled, purpose, ticket, destination, snap, facing, target, gap, blocker, planned,
               patience, speed, owner, is_partial, fallback, tracking, priority_number)

using Moves = Pool<Move>;

}  // namespace maniple
