// The shared wake: where a captured player is put.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// Of the markers that will do, the one that has gone unused for longest, and then the furthest. The player
/// is put there, all that held it ends, and a grace begins. If none will do, nothing changes.
Result<Id> wake_player(const EncounterContext& ctx, Row player, const WakeDef& def);

}  // namespace maniple
