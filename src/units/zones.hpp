// Players coming into zones and leaving them.
#pragma once

#include "units/units.hpp"

namespace maniple {

/// Once a tick, after the bodies have moved.
void watch_zones(Units& units);

}  // namespace maniple
