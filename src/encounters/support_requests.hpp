// Decides whether a formation may ask for a Custodian, which one is asked, and by which marker she comes.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// Makes the request of each formation that is due to ask.
void request_support(const EncounterContext& ctx);

}  // namespace maniple
