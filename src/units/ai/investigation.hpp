// What a unit does about a noise: it goes to look, searches nearby, and returns. It knows of a place only.
#pragma once

#include "units/ai/occupied_places.hpp"

namespace maniple {

/// Whether a noise has drawn the unit off, and it has yet to go back.
inline bool is_away_from_post(const UnitAi& unit_ai) {
  return unit_ai.investigation.stage != InvestigationStage::none && may_move_itself(unit_ai.conduct);
}

/// Sends a unit to a noise that it has heard, unless it may not go or has a player to attend to.
void investigate_noise(const UnitContext& ctx, Row row, UnitAi& unit_ai, Vec3 at);

/// Whether `go_searching` is due, which needs the unit's turn in the path queue.
bool needs_place_to_search(const Clock& clock, const UnitAi& unit_ai);
void go_searching(const UnitContext& ctx, Row row, UnitAi& unit_ai, OccupiedPlaces& occupied, NavQuery& nav);

/// Any other tick of the pastime `investigating`. False once that is over.
bool keep_investigating(const UnitContext& ctx, Row row, UnitAi& unit_ai);

}  // namespace maniple
