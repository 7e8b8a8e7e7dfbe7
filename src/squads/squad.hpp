// A commander and its soldiers. The soldiers' slots are their walkers' goals.
#pragma once

#include <vector>

#include "geometry/slots.hpp"
#include "units/units.hpp"

namespace maniple {

struct Squad {
  Id id;
  std::vector<Id> soldiers;
  Vec3 anchor;
  Layout layout;
  Id trunk;             ///< The route that they share.
  bool queued = false;  ///< It waits for its commander to give out slots.
};
MANIPLE_FIELDS(Squad, id, soldiers, anchor, layout, trunk, queued)

/// The mean of its soldiers' places, or its anchor if it has none.
Vec3 centre_of(const Units& units, const Squad& squad);

/// The soldier whose surface the slots and the trunk must suit. The squad must have one.
Row widest_of(const Units& units, const Squad& squad);

/// Queues it to have its slots given out afresh, once.
void request_slots(Units& units, Squad& squad);

/// Stops every soldier, and brings the anchor to where the block now stands.
void halt(Units& units, Squad& squad);

}  // namespace maniple
