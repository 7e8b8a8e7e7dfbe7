// Players coming into zones and leaving them.
#pragma once

#include "units/context.hpp"

namespace maniple {

/// Once a tick, after the bodies have moved.
void watch_zones(const AgentContext& ctx);

}  // namespace maniple
