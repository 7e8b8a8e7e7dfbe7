// Moves an Escort Cage or a Search Line as a whole. The centre follows a path no faster than the units, and
// an escorted subject, can keep up.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// The furthest point of a straight walk from `from` along `offset`.
Vec3 walk_towards(const Surface& surface, NavQuery& nav, Vec3 from, Vec2 offset);

/// The place at `offset` from a centre that moves, or as near to it as there is floor.
Vec3 nearest_moving_place(Formation& formation, Vec2 offset, const Surface& surface,
                          const FormationContext& ctx);

/// The unit with the largest radius, whose surface suits the whole formation.
std::optional<Row> widest_member(const Registry& registry, const Bodies& bodies, const Formation& formation);

/// Finds a path for the centre and starts along it. Changes nothing unless the answer is yes.
Answer begin_advance(Formation& formation, Vec3 to, float pace, const FormationContext& ctx);

/// Moves the centre by one tick. False once the centre has arrived, or has been blocked for too long.
bool advance(Formation& formation, const FormationContext& ctx);

}  // namespace maniple
