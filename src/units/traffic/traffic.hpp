// The state that all agents share about traffic.
#pragma once

#include <cstdint>
#include <vector>

#include "units/traffic/flow_table.hpp"

namespace maniple {

/// A body that may not be moved, where it stood when it was found to stop a way.
struct StaticBlocker {
  Id who;
  Vec3 at;
  Vec2 shield;  ///< From there to one end of the shield that it held up, if any.
};
MANIPLE_FIELDS(StaticBlocker, who, at, shield)

struct Traffic {
  FlowTable flows;
  std::vector<StaticBlocker> static_blockers;  ///< Sorted by the index of their ids.
  std::uint64_t last_priority_number = 0;      ///< The number that the newest move was given.
};

}  // namespace maniple
