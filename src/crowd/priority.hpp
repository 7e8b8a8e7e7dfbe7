// Priorities: of two bodies that press on each other, the body with the lower priority gives way.
#pragma once

#include <cstdint>

namespace maniple {

/// From the high bits down: a level, a queue position within that level, and the inheritances left.
using Priority = std::int32_t;

inline constexpr int kInheritanceBits = 6;
inline constexpr int kQueueBits = 8;
inline constexpr std::int32_t kFirstInQueue = (1 << kQueueBits) - 1;

/// The levels, from the lowest.
namespace level {
inline constexpr std::int32_t kIdle = 0;
/// A body that a move has displaced walks back at this level, and passes the level on to bodies that it
/// displaces in turn. The level falls with time, so idle bodies cannot keep displacing each other.
inline constexpr std::int32_t kReturning = 12;
inline constexpr std::int32_t kWaiting = kReturning + 1;  ///< Waiting for its turn at a passage.
/// An older move has a higher level, up to `kOldestMove`.
inline constexpr std::int32_t kNewestMove = kWaiting + 1;
inline constexpr std::int32_t kOldestMove = (1 << (31 - kQueueBits - kInheritanceBits)) - 5;
/// Turning into a passing place. The queue position holds the level at which displaced bodies walk back.
inline constexpr std::int32_t kSteppingAside = kOldestMove + 1;
inline constexpr std::int32_t kHolding = kOldestMove + 2;  ///< Fighting, or settling on its goal.
inline constexpr std::int32_t kOffMesh = kOldestMove + 3;  ///< Bound to a link or to an escape path.
inline constexpr std::int32_t kPlayer = kOldestMove + 4;
}  // namespace level

constexpr Priority priority_at(std::int32_t level, std::int32_t position = 0) {
  return (level << kQueueBits | position) << kInheritanceBits | ((1 << kInheritanceBits) - 1);
}

constexpr std::int32_t level_of(Priority priority) { return priority >> (kQueueBits + kInheritanceBits); }

/// The level at which a body walks back after this priority has displaced it.
constexpr std::int32_t return_level_after(Priority priority) {
  const std::int32_t level = level_of(priority) == level::kSteppingAside
                                 ? priority >> kInheritanceBits & kFirstInQueue
                                 : level_of(priority);
  return level < level::kReturning ? level : level::kReturning;
}

/// A priority drops by one each time it is inherited, and can be inherited only a limited number of times. It
/// therefore dies out soon after its owner has passed.
constexpr bool can_be_inherited(Priority priority) { return (priority & ((1 << kInheritanceBits) - 1)) != 0; }
constexpr Priority uninheritable(Priority priority) { return priority & ~((1 << kInheritanceBits) - 1); }
constexpr Priority inherited(Priority priority) { return priority - 1; }

inline constexpr Priority kIdlePriority = priority_at(level::kIdle);

}  // namespace maniple
