// The traffic state that all agents share.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/r_tree.hpp"
#include "units/traffic/flow_table.hpp"

namespace maniple {

/// An immovable body, at the position where it was found to block a path.
struct StaticBlocker {
  Id who;
  Vec3 at;
  Vec2 shield;  ///< From `at` to one end of the shield that it held up, if any.
};
MANIPLE_FIELDS(StaticBlocker, who, at, shield)

struct Traffic {
  FlowTable flows;
  std::vector<StaticBlocker> static_blockers;  ///< Sorted by the index of their ids.
  std::uint64_t last_priority_number = 0;      ///< The number that the newest move was given.
  /// The static blockers' indices, by the boxes round their bodies and shields. It is valid from the start of
  /// each step.
  Derived<RTree> blocker_tree;
};
MANIPLE_FIELDS(Traffic, flows, static_blockers, last_priority_number, blocker_tree)

}  // namespace maniple
