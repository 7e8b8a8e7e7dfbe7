// The program's job system.
#pragma once

#include "maniple/types.hpp"

namespace maniple::cli {

/// Shares work among `threads` threads, the caller's included; with 0, among one for each core. For a single
/// thread the result is empty, and no worker is ever started.
ParallelFor make_parallel_for(int threads);

}  // namespace maniple::cli
