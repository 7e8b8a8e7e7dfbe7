// Moves all bodies through one beat, from their intents.
#pragma once

#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/solidity.hpp"
#include "crowd/sorted_crowd.hpp"
#include "crowd/walls.hpp"

namespace maniple {

/// How many beats a tick needs, so that no body steps far in one.
int beats_in_tick(const Gauge& gauge, int tick_rate);

/// Holds memory only: its results depend on nothing but its arguments.
class Solver {
 public:
  void move(const Beat& beat, const ParallelFor& parallel_for);

 private:
  void sort(const Beat& beat);
  void distrust_hosted(const ParallelFor& parallel_for);

  SortedCrowd crowd_;
  Solidity solidity_;
  std::vector<Walls> walls_;
  std::vector<std::pair<std::uint32_t, Vec2>>
      hosted_;  ///< The places that the host collides, and their steps.
};

}  // namespace maniple
