// Exact assignment of agents to slots by least total squared distance, with the costs in vector code.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/vec.hpp"
#include "geometry/augmenting_path.hpp"

namespace maniple {

/// Keeps its buffers between uses.
struct LeastSquares {
  std::vector<Vec2> agents;  ///< The caller fills in these two.
  std::vector<Vec2> slots;

  /// Returns the number of comparisons that it made.
  std::uint64_t solve();
  std::uint32_t slot_of(std::size_t agent) const { return paths.column_of[agent]; }

  AugmentingPaths<float> paths;
  std::vector<float> x, z;  ///< Of the slots, padded to whole vectors.
};

}  // namespace maniple
