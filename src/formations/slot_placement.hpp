// Fits a formation's slots and lanes to the ground. No slot is ever dropped: each gets a place, or all fail.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// Sets the places of all the posts, round the formation's centre, on the surface of its widest unit. A slot
/// that has no room, or is behind a wall, gets the nearest place that is free and in view of the centre.
Answer place_formation_slots(Formation& formation, const Surface& surface, const FormationContext& ctx);

/// Marks the posts that stand in the lanes which the pattern and the escape policy call for, and finds each a
/// place beside its lane. `shield` is the widest of the units'.
Answer place_escape_lanes(Formation& formation, const Surface& surface, float shield,
                          const FormationContext& ctx);

/// For a formation on the move: a slot's place, or the nearest beside a pillar that is on it. Nothing if it
/// is behind a wall.
std::optional<Vec3> place_moving_slot(Formation& formation, Vec2 offset, const Surface& surface,
                                      const FormationContext& ctx);

/// Gives each post a place on the outer ring, or as near to that as there is room.
void place_staging_slots(Formation& formation, const Surface& surface, const FormationContext& ctx);

}  // namespace maniple
