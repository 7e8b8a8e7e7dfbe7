// The stage of a step that ends moves as `arrived` or `partial`.
#pragma once

#include <vector>

#include "base/parallel.hpp"
#include "world/state.hpp"

namespace maniple {

/// Holds only scratch memory, no state.
class Arrivals {
 public:
  /// Call this once the bodies have moved. A unit that flowed in the last substep is far from its goal, so
  /// its move need not be read.
  void skip_flowing(const State& state, std::span<const SteeringOutput> steering,
                    const ParallelFor& parallel_for);

  /// Ends the moves whose bodies have settled on their goals.
  void end_moves(State& state, const ParallelFor& parallel_for);

 private:
  std::vector<std::uint8_t> is_far_;         ///< By the index of a move.
  std::vector<std::vector<Id>> candidates_;  ///< For each chunk of moves, those that may have arrived.
};

}  // namespace maniple
