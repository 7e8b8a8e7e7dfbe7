// Moves all bodies through one substep, given their steering.
#pragma once

#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/heaps.hpp"
#include "crowd/local_boundary.hpp"
#include "crowd/separation_guarantee.hpp"
#include "crowd/sorted_crowd.hpp"
#include "crowd/sweeps.hpp"

namespace maniple {

/// How many substeps a tick needs, so that a body of typical speed does not move far in one substep.
int substeps_in_tick(const CrowdStats& stats, int tick_rate);

/// Holds only scratch buffers: the results depend on nothing but the arguments.
class CrowdSolver {
 public:
  void move(const SolverInput& input, const ParallelFor& parallel_for);

 private:
  void sort(const SolverInput& input);
  void separate_from_hosted(const ParallelFor& parallel_for);

  SortedCrowd crowd_;
  SeparationGuarantee separation_;
  Sweeper sweeper_;
  HeapBarrier heaps_;
  std::vector<LocalBoundary> boundaries_;
  /// The sorted indices of the bodies that the host collides, and their steps.
  std::vector<std::pair<std::uint32_t, Vec2>> hosted_;
};

}  // namespace maniple
