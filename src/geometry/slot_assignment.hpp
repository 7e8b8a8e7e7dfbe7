// Assigns agents to slots by least total squared distance. With that cost no two straight walks meet, and
// many short walks are preferred to one long walk.
#pragma once

#include <cstdint>
#include <vector>

#include "base/vec.hpp"

namespace maniple {

/// Up to this many agents the result is exact. More are split into overlapping groups, each solved exactly.
inline constexpr std::size_t kExactAssignment = 320;

/// Computed one pass at a time, so that a large assignment can be spread over ticks. There must be as many
/// slots as agents, and all must be finite.
struct SlotAssignment {
  std::vector<Vec2> agents;
  std::vector<Vec2> slots;
  std::vector<std::uint32_t> slot_of;  ///< Complete after the first pass, and better after each.
  std::uint32_t passes = 0;
  bool is_one_pass = false;  ///< Stop after the first pass.

  bool is_done() const;
  /// Runs one pass, and returns the number of comparisons made.
  std::uint64_t improve();
};
MANIPLE_FIELDS(SlotAssignment, agents, slots, slot_of, passes, is_one_pass)

}  // namespace maniple
