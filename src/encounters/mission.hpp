// Missions: leading a Custodian who has accepted a request. A mission owns one move of hers at a time, and
// nothing else. Any other order to her ends the mission.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// Reports an event about a mission, as a copy of its request with another kind.
inline Event& report(Registry& registry, const Event& request, EventKind kind) {
  Event& event = registry.pending_events.emplace_back(request);
  event.kind = kind;
  return event;
}

/// Ends the missions that have lost a participant or its floor, or have run out of time.
void end_broken_missions(const EncounterContext& ctx);

void update_missions(const EncounterContext& ctx);

/// Every mission ends here. Does nothing if no mission has that serial.
void end_mission(const EncounterContext& ctx, Serial serial, Conclusion conclusion);

}  // namespace maniple
