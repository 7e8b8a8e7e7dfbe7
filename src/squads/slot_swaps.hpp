// Changes of slot on the way, so that nobody has to push through comrades who have already arrived.
#pragma once

#include "squads/squad.hpp"
#include "terrain/nav_query.hpp"

namespace maniple {

/// For a soldier just out of a door: takes the furthest slot of those still to come through.
void take_furthest_slot(const AgentContext& ctx, const Squad& squad, Row row);

/// For a soldier with a comrade in its way: swaps their slots if that shortens their walks.
void swap_with_blocker(const AgentContext& ctx, Row row, NavQuery& nav);

}  // namespace maniple
