// How much memory a world holds.
#pragma once

#include <cstddef>
#include <optional>

#include "maniple/scene.hpp"

namespace maniple::soak {

/// In bytes.
struct Weight {
  std::size_t world = 0;  ///< Of live heap, as is the next.
  std::size_t level = 0;
  std::size_t snapshot = 0;  ///< Encoded.
};

/// A copy of the process destroys the world and then the level, and sees what the heap gets back. That counts
/// what Recast and Bullet hold, and nothing of the judges'. It needs glibc's own `malloc`, with no thread
/// cache.
std::optional<Weight> weigh(World& world, Level& level);

}  // namespace maniple::soak
