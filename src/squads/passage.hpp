// A block's right of way. It claims the narrow places ahead as a walker would, but from before their funnels.
#pragma once

#include "squads/squad.hpp"

namespace maniple {

enum class Passage : std::uint8_t {
  clear,
  queue,      ///< Another block is going through the same way. This one should wait in its ranks.
  contested,  ///< Somebody wants to come the other way, and only soldiers on their own can stand aside.
};

/// Renews its claims, unless it must wait.
Passage approach_narrows(Units& units, Squad& squad);

}  // namespace maniple
