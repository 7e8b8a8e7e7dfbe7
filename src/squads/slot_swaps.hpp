// Swaps slots during a move, so that no soldier has to push through squadmates that have already arrived.
#pragma once

#include "squads/squad.hpp"
#include "terrain/nav_query.hpp"

namespace maniple {

/// A soldier just out of a door takes the furthest slot among the soldiers that have yet to come through.
void take_furthest_slot(const AgentContext& ctx, const Squad& squad, Row row);

/// Swaps slots with the squadmate that blocks a soldier, if that shortens their walks.
void swap_with_blocker(const AgentContext& ctx, Row row, NavQuery& nav);

}  // namespace maniple
