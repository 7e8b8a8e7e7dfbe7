// The stages of a step in which commanders decide, and the dead are taken away.
#pragma once

#include "world/persistence/records.hpp"
#include "world/state.hpp"

namespace maniple {

/// Gives the orders of the brains whose turn it is, and ends the orders that an enemy has stopped for good.
void update_brains(State& state);

void remove_casualties(State& state, PersistentRecords& records);

/// Its soldiers take its team at once.
void apply_tactics(const AgentContext& ctx, Squad& squad, const TacticsParams& doctrine);

}  // namespace maniple
