// A formation that tracks. Its centre goes with the subject wherever the way is open, and stands where units
// bar the way. Once they bar every way, the centre is at rest and the formation assembles as any other does.
#pragma once

#include <optional>

#include "formations/formation.hpp"

namespace maniple {

/// Places the slots round a centre that may move. Unlike a standing formation's, they always get places.
void place_tracking_slots(Formation& formation, const Surface& surface, const FormationContext& ctx);

/// For a formation that has just got its units.
void begin_tracking(Formation& formation, const Clock& clock);

/// Once a tick, until the formation is established. Returns the reason if it gives up.
std::optional<Dismissal> update_tracking(Formation& formation, const FormationContext& ctx);

}  // namespace maniple
