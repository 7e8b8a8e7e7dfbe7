// Wakes a captured player at a marker.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// Teleports the player to the suitable marker that has gone unused for longest; the furthest breaks a tie.
/// Ends everything that held the player, and starts a grace period. Changes nothing if no marker is suitable.
Result<Id> wake_player(const EncounterContext& ctx, Row player, const WakeDef& def);

}  // namespace maniple
