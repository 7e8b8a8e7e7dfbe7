// Leading a Custodian who has agreed to it. A mission owns one move of hers at a time, and nothing else: any
// other order to her ends it.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// An event of another kind about the same mission.
inline Event& report(Registry& registry, const Event& request, EventKind kind) {
  Event& event = registry.pending_events.emplace_back(request);
  event.kind = kind;
  return event;
}

/// Ends those that have lost an actor, their floor or their time.
void end_broken_missions(const EncounterContext& ctx);

void update_missions(const EncounterContext& ctx);

/// The one way in which a mission ends. It does nothing if there is none with that serial.
void end_mission(const EncounterContext& ctx, Serial serial, Conclusion how);

}  // namespace maniple
