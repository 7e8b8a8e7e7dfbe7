// What a world reports after each step.
#pragma once

#include <cstdint>
#include <string_view>

#include "maniple/types.hpp"

namespace maniple {

enum class EventKind : std::uint8_t { move_started, move_ended, order_refused };

/// Why a move was made.
enum class Purpose : std::uint8_t { order, follow };

/// How a move ended.
/// A squad arrives on its slots, and a slot that a wall or a stranger leaves no room for has been moved.
enum class Outcome : std::uint8_t {
  arrived,      ///< Measured: within the tolerance for the settle time; for a squad, every soldier at once.
  superseded,   ///< A newer move took over.
  cancelled,    ///< `stop` or `teleport`.
  unreachable,  ///< There is no room to stand there, or no whole path to it.
  blocked,      ///< Yielding and a detour did not get it past `Event::blocker`.
  removed,      ///< The unit or the squad, or its last soldier, was removed.
  target_lost,  ///< The body that it followed was removed.
  timed_out,    ///< The terrain's answer stayed unknown for 60 s.
};

/// Why an order was refused.
enum class Refusal : std::uint8_t { in_squad, no_soldiers };

struct Event {
  EventKind kind = EventKind::move_started;
  std::uint64_t tick = 0;  ///< Of the first state in which it is true.
  Id who = {};             ///< A squad's move is one move, under the squad's id.
  Serial serial = 0;       ///< move_started, move_ended
  Purpose purpose = {};    ///< move_started, move_ended
  Vec3 destination = {};   ///< move_started, move_ended: after snapping to the floor.
  Outcome result = {};     ///< move_ended
  Id blocker = {};         ///< move_ended as `blocked`; names nothing if no body was in the way.
  Refusal reason = {};     ///< order_refused
};

/// The enumerator's own spelling, as scenes and event logs have it.
std::string_view name(EventKind kind);
std::string_view name(Purpose purpose);
std::string_view name(Outcome outcome);
std::string_view name(Refusal refusal);

}  // namespace maniple
