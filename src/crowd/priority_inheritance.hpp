// Priority inheritance, after Okumura and others (2022). A body that a higher priority walks into inherits
// that priority for the next substep and walks out of the way, so it can make others give way in turn.
#pragma once

#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// Computes the `Push` of each body in the chunk's `pressed` list. Writes only to those bodies.
void inherit_priorities(const SolverInput& input, SortedCrowd& crowd, const Chunk& chunk);

}  // namespace maniple
