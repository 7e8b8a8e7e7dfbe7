// The Custodian that Maniple ships. She acts on her own `Evidence`, and knows of missions only what comes
// through the seam.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// Each Custodian looks. Those that the game does not command then reply to requests, and hunt.
void update_custodians(const EncounterContext& ctx);

/// She lets go of her captive, and of her hunt.
void give_up_hunt(const Clock& clock, Registry& registry, Ledger& ledger, UnitAi& unit_ai);

}  // namespace maniple
