// Contacts resolved by position, in Jacobi iterations: each body reads the others' steps and writes only its
// own.
#pragma once

#include "base/parallel.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// Makes each step what its pairs and its wall would have it, within its stride, and writes it to
/// `next_rough`.
void relax_contacts(SortedCrowd& crowd, const Chunk& chunk);

/// Writes to the spare velocities each step turned aside from the pairs that it would close too far. What
/// the guarantee then has to shorten is little, and a pressed crowd stays fluid.
void slide_past_bodies(SortedCrowd& crowd, const Chunk& chunk);

/// Lists in `crowded` the places whose step closes a pair by more than its room.
void find_crowded(SortedCrowd& crowd, const Chunk& chunk);

}  // namespace maniple
