// Whether a body may be put somewhere by fiat: for concealed staging, and for a wake.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// The place to stand at that point, which must be loaded, on the floor, and clear of walls for this body.
Place footing_at(const Units& units, Row row, Vec3 point);

/// Whether any other body is in the way there.
bool is_occupied(const Units& units, Row row, Vec3 place);

/// Puts her at a point if she can stand there, and no player can see her either there or where she is.
bool stage_unseen(const Theatre& theatre, Row row, Vec3 point, Vec2 facing);

}  // namespace maniple
