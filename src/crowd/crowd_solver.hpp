// Moves all bodies through one beat, from their intents.
#pragma once

#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/local_boundary.hpp"
#include "crowd/separation_guarantee.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// How many beats a tick needs, so that no body steps far in one.
int substeps_in_tick(const CrowdStats& gauge, int tick_rate);

/// Holds memory only: its results depend on nothing but its arguments.
class CrowdSolver {
 public:
  void move(const SolverInput& beat, const ParallelFor& parallel_for);

 private:
  void sort(const SolverInput& beat);
  void distrust_hosted(const ParallelFor& parallel_for);

  SortedCrowd crowd_;
  SeparationGuarantee solidity_;
  std::vector<LocalBoundary> walls_;
  std::vector<std::pair<std::uint32_t, Vec2>>
      hosted_;  ///< The places that the host collides, and their steps.
};

}  // namespace maniple
