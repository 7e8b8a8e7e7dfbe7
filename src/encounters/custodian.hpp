// The built-in Custodian's AI. She acts on her own `Evidence`, and sees missions only via support_reply.hpp.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// Updates each Custodian's perception. Those that the game does not command then hunt and reply to requests.
void update_custodians(const EncounterContext& ctx);

/// Releases the Custodian's captive, and ends her hunt.
void give_up_hunt(const Clock& clock, Registry& registry, Ledger& ledger, UnitAi& unit_ai);

}  // namespace maniple
