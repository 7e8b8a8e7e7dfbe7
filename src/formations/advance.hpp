// An Escort Cage or a Search Line walking as a whole. Its centre moves along a route no faster than its
// units, and its subject if it escorts one, keep up.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// A unit whose surface suits the whole formation.
std::optional<Row> widest_member(const Registry& registry, const Bodies& bodies, const Formation& formation);

/// Unless the answer is yes, nothing has changed.
Answer begin_advance(Formation& formation, Vec3 to, float pace, const FormationContext& ctx);

/// Once a tick. False once the centre has got there, or has been held up for too long.
bool advance(Formation& formation, const FormationContext& ctx);

}  // namespace maniple
