// Limits that more than one library enforces.
#pragma once

#include <cstddef>

namespace maniple {

/// Units, soldiers and players in one world, and so in one scene.
inline constexpr std::size_t kMostBodies = 1'000'000;

}  // namespace maniple
