#pragma once

#include <maniple/c/base.h>

namespace binding {

/// Runs Maniple's jobs on Godot's WorkerThreadPool.
maniple_parallel_for worker_threads();

}  // namespace binding
