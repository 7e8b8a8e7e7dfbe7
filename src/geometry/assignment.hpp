// Who takes which slot. The least total of squared distances has no two straight walks meet, and favours many
// short walks over one long one.
//
// The exact method is shortest augmenting paths after column reduction: Jonker and Volgenant, "A shortest
// augmenting path algorithm for dense and sparse linear assignment problems", Computing 38 (1987).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/vec.hpp"

namespace maniple {

/// Up to this many walkers the answer is exact. More are solved in overlapping groups, each of them exactly.
inline constexpr std::size_t kExactAssignment = 512;

struct Assignment {
  std::vector<std::uint32_t> slot_of;  ///< For each walker.
  std::uint64_t comparisons = 0;       ///< The work that it took.
};

/// There must be as many slots as walkers, and all must be finite.
Assignment assign_slots(std::span<const Vec2> walkers, std::span<const Vec2> slots);

}  // namespace maniple
