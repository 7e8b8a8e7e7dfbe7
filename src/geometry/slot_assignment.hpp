// Who takes which slot. The least total of squared distances has no two straight walks meet, and favours many
// short walks over one long one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/vec.hpp"

namespace maniple {

/// Up to this many walkers the answer is exact. More are solved in overlapping groups, each of them exactly.
inline constexpr std::size_t kExactAssignment = 320;

/// It is worked out a pass at a time, so that a large one can be spread over ticks. There must be as many
/// slots as walkers, and all must be finite.
struct SlotAssignment {
  std::vector<Vec2> agents;
  std::vector<Vec2> slots;
  std::vector<std::uint32_t> slot_of;  ///< Whole after the first pass, and better after each.
  std::uint32_t passes = 0;
  bool is_one_pass = false;  ///< The first pass will do.

  bool is_done() const;
  /// Returns the comparisons that it took.
  std::uint64_t improve();
};
MANIPLE_FIELDS(SlotAssignment, agents, slots, slot_of, passes, is_one_pass)

}  // namespace maniple
