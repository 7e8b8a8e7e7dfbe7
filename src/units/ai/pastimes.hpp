// What units do when nothing owns them. Each unit decides on its own timer, so few decide in any one tick.
#pragma once

#include <span>

#include "units/ai/perception.hpp"
#include "units/ai/roam_area.hpp"

namespace maniple {

/// Whether nothing owns the unit, and it is able to act by itself.
bool is_autonomous(const UnitView& ctx, Row row, const UnitAi& unit_ai);

/// Makes the unit stand and face the player, until shortly after the last call.
void start_watching(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence);

/// Ends the pastimes that may not go on, and starts a new one where the last is over. A unit that must look
/// for a place to go joins the path queue.
void update_pastimes(const UnitContext& ctx, NavQuery& nav, Route& scratch);

/// Chooses for a unit whose turn in the path queue has come.
void choose_pastime(const UnitContext& ctx, UnitAi& unit_ai, OccupiedPlaces& occupied, NavQuery& nav,
                    Route& scratch);

/// After the bodies move: hostile units look for players, and react. Custodians are handled elsewhere.
void watch_for_players(const UnitContext& ctx, const Perception& perception, std::span<const Shield> shields);

}  // namespace maniple
