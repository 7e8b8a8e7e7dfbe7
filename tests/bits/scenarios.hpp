// Short stories that between them use each part of the core. Each fails if its story does not happen.
// No call here has two arguments that act on the world, as compilers differ in which they take first.
#pragma once

#include <array>

#include "trial.hpp"

namespace maniple::bits {

Pins crossing(const Manner& manner);
Pins doors(const Manner& manner);
Pins battle(const Manner& manner);
Pins hosted(const Manner& manner);
Pins ecosystem(const Manner& manner);
Pins formations(const Manner& manner);
Pins gate(const Manner& manner);

inline constexpr std::array kScenarios = {crossing, doors, battle, hosted, ecosystem, formations, gate};

}  // namespace maniple::bits
