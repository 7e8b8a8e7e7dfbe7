// Priority inheritance, after Okumura and others (2022). A body that one of higher rank is walking into takes
// that rank for the next beat, and walks out of the way by itself. So it can make others give way in turn.
#pragma once

#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// Works out the `Push` of each of the chunk's `pressed` places. It writes only to their own bodies.
void inherit_priorities(const SolverInput& beat, SortedCrowd& crowd, const Chunk& places);

}  // namespace maniple
