// A body's or a block's traffic state: its priority, and its place at the passage ahead.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/clock.hpp"
#include "crowd/priority.hpp"
#include "terrain/chokepoint.hpp"

namespace maniple {

struct RightOfWay {
  std::uint64_t priority_number = 0;  ///< Handed out to moves in order. The lower goes first.
  std::uint64_t platoon = 0;          ///< The lowest number going its way through a passage, or 0.
  Tick waits_since = 0;               ///< When it began to wait for its turn, or 0.
  std::uint32_t counted_period = 0;   ///< The period in which it last counted itself as load.
  std::uint8_t return_level = 0;      ///< The priority level with which it walks back to its goal.
  bool in_file = false;               ///< In a platoon: the passage is too tight to do anything but queue.
  bool routes_by_load = false;        ///< Its routes are planned by load.
  float added_length = 0;             ///< m by which load has lengthened its route
  Vec3 queue_head;                    ///< In a platoon, or while it waits: where the queue leads.
  /// The last cross-section passed. A new route starts at the body, and would not include it.
  Chokepoint behind;

  void leave_passage() { platoon = waits_since = 0; }
  void note_refusal(bool is_refused, Tick now) {
    if (!is_refused || waits_since == 0) waits_since = is_refused ? now + 1 : 0;
  }
  /// The priority level of the move or its platoon, given the last number that was handed out.
  std::int32_t level(std::uint64_t last_number) const {
    const std::uint64_t age = last_number - (platoon != 0 ? platoon : priority_number);
    return level::kNewestMove +
           static_cast<std::int32_t>(std::min<std::uint64_t>(age, level::kOldestMove - level::kNewestMove));
  }
};
MANIPLE_FIELDS(RightOfWay, priority_number, platoon, waits_since, counted_period, return_level, in_file,
               routes_by_load, added_length, queue_head, behind)

}  // namespace maniple
