// The stages of a step in which commanders decide, and the dead are taken away.
#pragma once

#include "world/chronicle.hpp"
#include "world/state.hpp"

namespace maniple {

/// Gives the orders of the brains whose turn it is, and ends the orders that an enemy has stopped for good.
void command_squads(State& state);

void bury_the_fallen(State& state, Chronicle& chronicle);

/// Its soldiers take its team at once.
void set_doctrine(Units& units, Squad& squad, const Doctrine& doctrine);

}  // namespace maniple
