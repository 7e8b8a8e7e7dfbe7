// Teleporting a body.
#pragma once

#include "units/context.hpp"

namespace maniple {

inline constexpr float kPlacementReach = 0.6F;  ///< m, plus its radius, that a body may shift to find room
inline constexpr float kOnTheFloor = 0.05F;     ///< m; a body does not fall from less than this

/// Drops the body from `above` metres over `place` on its surface. It stops, and `place` becomes its home.
void teleport(const UnitContext& ctx, Row row, Vec3 place, float above);

}  // namespace maniple
