// Who gives way to whom. Of two bodies that press on each other, the one of lower rank makes way.
#pragma once

#include <cstdint>

namespace maniple {

/// From the high bits down: a level, a place in the queue among those of one level, and how many more times
/// the rank may be lent.
using Priority = std::int32_t;

inline constexpr int kInheritanceBits = 6;
inline constexpr int kQueueBits = 8;
inline constexpr std::int32_t kFirstInQueue = (1 << kQueueBits) - 1;

/// The levels, from the lowest.
namespace level {
inline constexpr std::int32_t kIdle = 0;
/// A body that a move has displaced walks back with this level, and passes it on to any that it displaces in
/// turn. The level falls with time, so idle bodies cannot go on displacing each other.
inline constexpr std::int32_t kReturning = 12;
inline constexpr std::int32_t kWaiting = kReturning + 1;   ///< For its turn at a passage.
inline constexpr std::int32_t kNewestMove = kWaiting + 1;  ///< An older move has a higher level ...
inline constexpr std::int32_t kOldestMove =
    (1 << (31 - kQueueBits - kInheritanceBits)) - 5;  ///< ... up to this.
/// It turns into a refuge. Its place is the level with which those that it displaces walk back.
inline constexpr std::int32_t kSteppingAside = kOldestMove + 1;
inline constexpr std::int32_t kHolding = kOldestMove + 2;  ///< It fights, or settles on its goal.
inline constexpr std::int32_t kOffMesh = kOldestMove + 3;  ///< It cannot leave its link or its way out.
inline constexpr std::int32_t kPlayer = kOldestMove + 4;
}  // namespace level

constexpr Priority priority_at(std::int32_t level, std::int32_t place = 0) {
  return (level << kQueueBits | place) << kInheritanceBits | ((1 << kInheritanceBits) - 1);
}

constexpr std::int32_t level_of(Priority rank) { return rank >> (kQueueBits + kInheritanceBits); }

/// The level with which a body walks back, after this rank has displaced it.
constexpr std::int32_t return_level_after(Priority rank) {
  const std::int32_t level =
      level_of(rank) == level::kSteppingAside ? rank >> kInheritanceBits & kFirstInQueue : level_of(rank);
  return level < level::kReturning ? level : level::kReturning;
}

/// A rank is lent less a hair, and only so many times. It therefore dies out soon after its owner has passed.
constexpr bool can_be_inherited(Priority rank) { return (rank & ((1 << kInheritanceBits) - 1)) != 0; }
constexpr Priority uninheritable(Priority rank) { return rank & ~((1 << kInheritanceBits) - 1); }
constexpr Priority inherited(Priority rank) { return rank - 1; }

inline constexpr Priority kIdlePriority = priority_at(level::kIdle);

}  // namespace maniple
