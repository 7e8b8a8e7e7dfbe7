// The broad phase: finds the pairs of bodies that could touch in this substep, and their constraints.
#pragma once

#include "base/parallel.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// Fills the chunk's `rows`, `woken` and `pressed`, and its bodies' `blocker` and `overlapped`. A sleeping
/// body gets no pairs of its own, but appears in the pairs of others. There is no cap on a body's neighbours.
void find_pairs(SortedCrowd& crowd, const Chunk& chunk);

}  // namespace maniple
