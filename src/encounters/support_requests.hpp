// The support broker: whether a formation may ask for a Custodian, which one is asked, and by which marker.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// For each formation whose moment has come.
void request_support(const EncounterContext& ctx);

}  // namespace maniple
