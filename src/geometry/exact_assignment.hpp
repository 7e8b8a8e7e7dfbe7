// Exact assignment of agents to slots by least total squared distance, with the costs computed in SIMD.
#pragma once

#include <cstdint>
#include <vector>

#include "base/vec.hpp"
#include "geometry/augmenting_path.hpp"

namespace maniple {

/// Keeps its buffers between uses.
struct ExactAssignment {
  std::vector<Vec2> agents;  ///< The caller fills in `agents` and `slots`.
  std::vector<Vec2> slots;

  /// Returns the number of comparisons made.
  std::uint64_t solve();
  std::uint32_t slot_of(std::size_t agent) const { return paths.column_of[agent]; }

  AugmentingPaths<float> paths;
  std::vector<float> x, z;  ///< Of the slots, padded to whole vectors.
};

}  // namespace maniple
