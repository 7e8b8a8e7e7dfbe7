// What a hostile unit does when it sees a player: call for support, start a pursuit, or watch.
#pragma once

#include <span>

#include "units/ai/perception.hpp"
#include "units/ai/player_index.hpp"

namespace maniple {

/// Makes the unit stand and face the player, until shortly after the last call.
void start_watching(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence);

/// After the bodies move: hostile units look for players, and react. Custodians are handled elsewhere.
void watch_for_players(const UnitContext& ctx, const Perception& perception, PlayerIndex& players,
                       std::span<const Shield> shields);

}  // namespace maniple
