// The broad phase: finds the pairs of bodies that could touch in this substep, and their constraints.
#pragma once

#include "base/parallel.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// Fills the chunk's `rows`, `woken` and `pressed`, and its bodies' `blocker` and `overlapped`. A sleeping
/// body gets no pairs of its own, but appears in the pairs of others. There is no cap on a body's neighbours.
void find_pairs(SortedCrowd& crowd, const Chunk& chunk);

/// The other bodies on the body's storey whose edges are within `reach` metres of its centre.
std::span<const std::int32_t> list_within(const SortedCrowd& crowd, std::uint32_t index, float reach,
                                          std::vector<std::int32_t>& scratch);

}  // namespace maniple
