// Finds the bodies that could touch in this beat, and the terms of each such pair.
#pragma once

#include "base/parallel.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// Fills the chunk's rows and `woken`, and its places' `blocker` and `overlapped`. A sleeper gets no pairs of
/// its own, but is in those of others. There is no cap on a body's neighbours.
void find_pairs(SortedCrowd& crowd, const Chunk& chunk);

}  // namespace maniple
