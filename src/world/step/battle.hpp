// The stages of a step in which squads' brains give orders, and the dead are removed.
#pragma once

#include "squads/enemy_index.hpp"
#include "world/persistence/records.hpp"
#include "world/state.hpp"

namespace maniple {

/// Runs the brains that are due, and ends the orders that an enemy has stopped for good.
void update_brains(State& state, EnemyIndex& enemies);

void remove_casualties(State& state, PersistentRecords& records);

/// Sets a squad's tactics. Its soldiers join its team at once.
void apply_tactics(const AgentContext& ctx, Squad& squad, const TacticsParams& tactics);

}  // namespace maniple
