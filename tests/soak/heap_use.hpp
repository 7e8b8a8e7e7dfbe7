// Measures how much memory a world holds.
#pragma once

#include <cstddef>
#include <optional>

#include "maniple/scene.hpp"

namespace maniple::soak {

/// In bytes.
struct HeapUse {
  std::size_t world = 0;  ///< Live heap, as is `level`.
  std::size_t level = 0;
  std::size_t snapshot = 0;  ///< Encoded.
};

/// Forks the process. The child destroys the world and then the level, and measures what the heap gets back.
/// That counts what Recast and Bullet hold, and nothing of the judges'. It needs glibc's own `malloc`, with
/// no thread cache.
std::optional<HeapUse> measure_heap(World& world, Level& level);

}  // namespace maniple::soak
