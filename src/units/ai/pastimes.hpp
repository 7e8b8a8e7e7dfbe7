// What units do when nothing owns them. Each decides on its own timer, so few decide in any one tick.
#pragma once

#include <span>

#include "units/ai/perception.hpp"
#include "units/ai/roam_area.hpp"

namespace maniple {

/// Whether it is its own master, and in a state to be.
bool is_autonomous(const UnitView& ctx, Row row, const UnitAi& unit_ai);

/// It stands and faces the player, until a little after this is last called.
void start_watching(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence);

/// Ends the pastimes that may not go on, and starts the next of those that are over. A unit that must look
/// for a place to go joins the planning queue.
void update_pastimes(const UnitContext& ctx, NavQuery& nav, Route& scratch);

/// For a unit whose turn in that queue has come.
void choose_pastime(const UnitContext& ctx, UnitAi& unit_ai, OccupiedPlaces& occupied, NavQuery& nav,
                    Route& scratch);

/// After the bodies have moved: hostile units look, and act on what they see. Custodians do so elsewhere.
void watch_for_players(const UnitContext& ctx, const Perception& perception, std::span<const Shield> shields);

}  // namespace maniple
