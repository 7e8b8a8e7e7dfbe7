// Short scenarios that between them use each part of the core. Each fails if its events do not happen.
// No call here has two arguments that act on the world, as compilers differ in which they evaluate first.
#pragma once

#include <array>

#include "pinned_world.hpp"

namespace maniple::bits {

Pins crossing(const RunOptions& options);
Pins doors(const RunOptions& options);
Pins battle(const RunOptions& options);
Pins hosted(const RunOptions& options);
Pins ecosystem(const RunOptions& options);
Pins formations(const RunOptions& options);
Pins gate(const RunOptions& options);

inline constexpr std::array kScenarios = {crossing, doors, battle, hosted, ecosystem, formations, gate};

}  // namespace maniple::bits
