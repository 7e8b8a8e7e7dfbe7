// The start of a beat: the bodies are copied into the grid's order, and each wish becomes a step.
#pragma once

#include "base/parallel.hpp"
#include "crowd/walls.hpp"

namespace maniple {

/// Fills a chunk of places, with each step as it would be if the body touched nothing.
void take_wishes(const Beat& beat, SortedCrowd& crowd, Walls& walls, const Chunk& places);

}  // namespace maniple
