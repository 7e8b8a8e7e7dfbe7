// The physical gate. The formation moves the unit, as it does all of its own; this only says where the unit
// is to be, and judges by where it really is. No time opens or seals it, though time ends the attempt.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// That of the mission with this serial, or null.
Gate* gate_of(Encounters& encounters, Serial serial);

/// Sends the unit of the mission's doorway aside. Its shield is off, and the formation open, from this very
/// tick.
void begin_gate(const EncounterContext& ctx, Formation& formation, const Mission& mission);

/// Sends it back, unless it is on its way. It does nothing if that mission has no gate.
void shut_gate(const EncounterContext& ctx, Serial serial);

/// Ends those that have lost their unit, its floor or their formation, and their missions with them.
void end_broken_gates(const EncounterContext& ctx);

void update_gates(const EncounterContext& ctx);

}  // namespace maniple
