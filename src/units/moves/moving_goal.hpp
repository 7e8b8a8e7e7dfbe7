// Moving the goal of a walking agent, with no search if its path still serves.
#pragma once

#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// Moves the end of the agent's path if the last corner sees the new goal, and otherwise requests a path. A
/// resting agent sets off. Progress is still measured, by the ground that the agent covers. With
/// `finds_chokepoints`, the chokepoints of the last leg are found again.
void move_goal(const AgentContext& ctx, Row row, Vec3 goal, bool finds_chokepoints, NavQuery& nav,
               Route& scratch);

}  // namespace maniple
