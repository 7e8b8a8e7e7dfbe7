// Exact assignment by shortest augmenting paths: Jonker and Volgenant, "A shortest augmenting path algorithm
// for dense and sparse linear assignment problems", Computing 38 (1987).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/vec.hpp"

namespace maniple {

/// Holds memory only.
struct LeastSquares {
  std::vector<Vec2> walkers;  ///< To be filled in ...
  std::vector<Vec2> slots;
  std::vector<std::uint32_t> slot_of;  ///< ... and read, after `solve`.

  /// Returns the comparisons that it took.
  std::uint64_t solve();

  // By slot, and padded to whole vectors.
  std::vector<float> x, z, price, reach, shut;
  std::vector<std::int32_t> came_from;
  std::vector<std::uint32_t> holder;
  std::vector<std::uint32_t> visited;
};

}  // namespace maniple
