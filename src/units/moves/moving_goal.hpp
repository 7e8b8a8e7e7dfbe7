// Moving the goal of a walker that is on its way, with no search where its path still serves.
#pragma once

#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// Moves the end of the walker's path if the goal is in straight view of the last corner, and else asks for a
/// plan. One that is at rest sets off. Progress is still measured, by the ground that the walker covers. With
/// `surveys`, the narrow places of the last leg are found afresh.
void move_goal(const AgentContext& ctx, Row row, Vec3 goal, bool finds_chokepoints, NavQuery& nav, Route& scratch);

}  // namespace maniple
