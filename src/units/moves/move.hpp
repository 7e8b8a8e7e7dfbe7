// The state of a move: one order to a unit or a squad.
#pragma once

#include <cstdint>

#include "ownership/ledger.hpp"
#include "registry/registry.hpp"

namespace maniple {

/// How far a move's bodies are going.
enum class GoalReach : std::uint8_t {
  whole,    ///< To the move's goal.
  failed,   ///< Nowhere: the goal is unreachable, and the nearest place to it is not yet known.
  nearest,  ///< To the nearest reachable place.
};

/// A move's ticket. No host answers it, so it needs no epoch.
struct MoveTicket {
  Id lease;
  Serial serial = 0;
};
MANIPLE_FIELDS(MoveTicket, lease, serial)

/// A move lasts from its start until it ends, which it does exactly once.
struct Move {
  Id who;
  Tick settled = 0;  ///< Ticks for which all its agents have stood on their goals.
  MoveTicket ticket;
  Purpose purpose = Purpose::order;
  bool planned = false;  ///< The move's agents have their goals.
  GoalReach reach = GoalReach::whole;
  bool is_split = false;  ///< The soldiers cannot all get to one place.
  Vec3 destination;
  float snap = 0;  ///< m
  Vec2 facing;     ///< Zero if none was asked for.
  Id target;       ///< The body that it follows.
  float gap = 0;   ///< m to keep behind the target
  Id blocker;
  float patience = 0;  ///< s
  float speed = 0;     ///< m/s; 0 means the body's own speed.
  Id owner;            ///< `who`, or the group that has reserved it.
  bool is_partial = false;
  Id tracked_goal;                    ///< Set for a partial move or a follow.
  std::uint64_t priority_number = 0;  ///< As in `RightOfWay`.

  /// Time spent settling on the old destination does not count for the new one.
  void set_destination(Vec3 point) {
    destination = point;
    settled = 0;
  }
};
MANIPLE_FIELDS(Move, who, settled, ticket, purpose, planned, reach, is_split, destination, snap, facing,
               target, gap, blocker, patience, speed, owner, is_partial, tracked_goal, priority_number)

using Moves = Pool<Move>;

/// For a partial move or a follow.
auto& fallback_of(Is<Registry> auto& registry, const Move& move) {
  return registry.tracked_goals[move.tracked_goal].fallback;
}

/// For a follow.
auto& tracking_of(Is<Registry> auto& registry, const Move& move) {
  return registry.tracked_goals[move.tracked_goal].tracking;
}

}  // namespace maniple
