// Fits a formation's slots and lanes to the ground. No slot is dropped: each gets a place, or all fail.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// Whether the pattern's slots overlap each other or the subject.
bool are_too_close(const Formation& formation);

/// Places all the slots round the centre, on the surface of the widest unit. A cage is fitted to the ground
/// if it can seal there. Otherwise a slot that has no room, or is behind a wall, gets the nearest place that
/// is free and in view of the centre.
Answer place_formation_slots(Formation& formation, const Surface& surface, const FormationContext& ctx);

/// Marks the slots that are in the lanes which the pattern and the escape policy need, and finds each slot a
/// place beside its lane. `shield` is the width of the widest shield.
Answer place_escape_lanes(Formation& formation, const Surface& surface, float shield,
                          const FormationContext& ctx);

/// For an advancing formation: a slot's place, or the nearest place beside a pillar that covers it. Nothing
/// if the slot is behind a wall.
std::optional<Vec3> place_moving_slot(Formation& formation, Vec2 offset, const Surface& surface,
                                      const FormationContext& ctx);

/// Gives each slot a place on the outer ring, or as near to the ring as there is room.
void place_staging_slots(Formation& formation, const Surface& surface, const FormationContext& ctx);

}  // namespace maniple
