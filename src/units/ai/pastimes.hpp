// What units do when nothing owns them. Each unit decides on its own timer, so few decide in any one tick.
#pragma once

#include "units/ai/roam_area.hpp"

namespace maniple {

/// Whether nothing owns the unit, and it is able to act by itself.
bool is_autonomous(const UnitView& ctx, Row row, const UnitAi& unit_ai);

/// Ends the pastimes that may not go on, and starts a new one where the last is over. A unit that must look
/// for a place to go joins the path queue.
void update_pastimes(const UnitContext& ctx, NavQuery& nav, Route& scratch);

/// Chooses for a unit whose turn in the path queue has come.
void choose_pastime(const UnitContext& ctx, UnitAi& unit_ai, OccupiedPlaces& occupied, NavQuery& nav,
                    Route& scratch);

}  // namespace maniple
