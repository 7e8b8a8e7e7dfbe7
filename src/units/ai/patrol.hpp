// A unit's patrol. Each leg is one move, and the patrol keeps its place through whatever interrupts it.
#pragma once

#include "units/context.hpp"

namespace maniple {

inline bool walks_patrol(const UnitAi& unit_ai) { return unit_ai.patrol && may_move_itself(unit_ai.conduct); }

std::uint32_t legs_in_round(const Patrol& patrol);

/// The index of the point that the unit walks to, or will after its pause.
std::uint32_t next_point_of(const Patrol& patrol);

/// Replaces the unit's patrol. `def` is valid, and in Maniple's space.
void set_patrol(const UnitContext& ctx, Row row, const PatrolDef& def);

/// One tick of the pastime `patrolling`.
void walk_patrol(const UnitContext& ctx, Row row, UnitAi& unit_ai);

}  // namespace maniple
