// The floor at the ends of a passage: whether there is room to wait on it, and how full it is.
#pragma once

#include "units/traffic/turn_taking.hpp"

namespace maniple {

/// In a small room or a narrow street those who waited would be in everybody's way, so there ranks alone
/// decide.
bool has_waiting_area(const Surface& surface, const CrossSection& mouth, float radius);

/// The share of the floor beyond a point that bodies take, less what is comfortable.
float fullness_beyond(const TurnContext& ctx, Vec3 at, Vec2 heading, float radius);

}  // namespace maniple
