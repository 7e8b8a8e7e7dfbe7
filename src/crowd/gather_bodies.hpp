// The start of a substep: copies the bodies into grid order, and turns each desired velocity into a step.
#pragma once

#include "base/parallel.hpp"
#include "crowd/local_boundary.hpp"

namespace maniple {

/// Fills one chunk of the sorted crowd, with each step as it would be if the body touched nothing.
void gather_bodies(const SolverInput& input, SortedCrowd& crowd, LocalBoundary& boundary, const Chunk& chunk);

}  // namespace maniple
