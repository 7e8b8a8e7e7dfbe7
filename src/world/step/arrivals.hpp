// The stage of a step that ends moves as `arrived` or `partial`.
#pragma once

#include <vector>

#include "base/parallel.hpp"
#include "world/state.hpp"

namespace maniple {

/// Holds only scratch memory, no state.
class Arrivals {
 public:
  /// Ends the moves whose bodies have settled on their goals.
  void end_moves(State& state, const ParallelFor& parallel_for);

 private:
  std::vector<std::vector<Id>> candidates_;  ///< For each chunk of moves, those that may have arrived.
};

}  // namespace maniple
