// The start of a beat: the bodies are copied into the grid's order, and each wish becomes a step.
#pragma once

#include "base/parallel.hpp"
#include "crowd/local_boundary.hpp"

namespace maniple {

/// Fills a chunk of places, with each step as it would be if the body touched nothing.
void load_bodies(const SolverInput& beat, SortedCrowd& crowd, LocalBoundary& walls, const Chunk& places);

}  // namespace maniple
