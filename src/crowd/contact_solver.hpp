// Position-based contacts, in Jacobi iterations: each body reads the others' steps and writes only its own.
#pragma once

#include "base/parallel.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

inline constexpr int kLocalIterations = 3;

/// Runs `kLocalIterations`, in which the bodies of other chunks keep their first steps. Each corrects a step
/// for its pairs and its wall, within `max_step`. The results are also written to the `next` packed steps.
void relax_contacts(SortedCrowd& crowd, const Chunk& chunk);

/// One more iteration, for the `tight_blocks` alone. A correction has to spread far only through bodies that
/// are held up.
void relax_tight_contacts(SortedCrowd& crowd, const Chunk& chunk);

/// Slides each step along the pairs that it would close too far, and writes the result to the spare velocity
/// arrays. The separation guarantee then has little to shorten, so a dense crowd stays fluid.
void slide_past_bodies(SortedCrowd& crowd, const Chunk& chunk);

/// Lists in `crowded` the bodies whose step closes a pair by more than its `hard_gap`.
void find_crowded(SortedCrowd& crowd, const Chunk& chunk);

}  // namespace maniple
