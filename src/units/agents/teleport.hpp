// Putting a body somewhere by fiat.
#pragma once

#include "units/context.hpp"

namespace maniple {

inline constexpr float kPlacementReach =
    0.6F;                                    ///< m, and its radius, that a body may be shifted to find room
inline constexpr float kOnTheFloor = 0.05F;  ///< m; no fall from less than this

/// `place` is on its surface, and it falls there from `above` metres up. It is at home there, and stands.
void teleport(const UnitContext& ctx, Row row, Vec3 place, float above);

}  // namespace maniple
