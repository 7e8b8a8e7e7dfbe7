// Reports players who enter or leave zones.
#pragma once

#include "units/context.hpp"

namespace maniple {

/// Once a tick, after the bodies have moved.
void update_zone_triggers(const AgentContext& ctx);

}  // namespace maniple
