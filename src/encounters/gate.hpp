// A gate: one unit steps aside to let the Custodian in. This code says where the unit should be, and the
// formation moves it. A gate opens and seals by the unit's measured position; a timer only ends the attempt.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// The gate of the mission with this serial, or null.
Gate* gate_of(Encounters& encounters, Serial serial);

/// Sends the planned unit aside. From this very tick its shield is down and the formation is open.
void begin_gate(const EncounterContext& ctx, Formation& formation, const Mission& mission);

/// Sends the unit back, unless it is already returning. Does nothing if that mission has no gate.
void shut_gate(const EncounterContext& ctx, Serial serial);

/// Ends the gates that have lost their unit, its floor or their formation, and ends their missions too.
void end_broken_gates(const EncounterContext& ctx);

void update_gates(const EncounterContext& ctx);

}  // namespace maniple
