// The stage of a step that ends moves as `arrived` or `partial`.
#pragma once

#include <vector>

#include "base/parallel.hpp"
#include "world/state.hpp"

namespace maniple {

/// Holds only scratch memory, no state.
class Arrivals {
 public:
  /// Call this before the bodies move.
  void begin_tick(const Moves& moves) { is_far_.assign(moves.values.size(), 0); }
  /// Notes whether a squad's move is on the march, and so need not be read in this tick.
  void note_march(Id move, bool is_active) {
    if (move.index < is_far_.size()) is_far_[move.index] = is_active ? 1 : 0;
  }
  /// Call this once the bodies have moved. Nor need the move of a unit that flowed in the last substep be
  /// read.
  void skip_flowing(const State& state, std::span<const SteeringOutput> steering,
                    const ParallelFor& parallel_for);

  /// Ends the moves whose bodies have settled on their goals.
  void end_moves(State& state, const ParallelFor& parallel_for);

 private:
  std::vector<std::uint8_t> is_far_;         ///< By the index of a move.
  std::vector<std::vector<Id>> candidates_;  ///< For each chunk of moves, those that may have arrived.
};

}  // namespace maniple
