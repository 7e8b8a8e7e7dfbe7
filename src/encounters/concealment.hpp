// Whether a body may be put somewhere by fiat: for concealed staging, and for a wake.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// The place to stand at that point, which must be loaded, on the floor, and clear of walls for this body.
Place standing_place_at(const Bodies& bodies, Row row, Vec3 point);

/// Whether any other body is in the way there.
bool is_occupied(const Bodies& bodies, const Agents& agents, const Ai& ai, Row row, Vec3 place);

/// Puts her at a point if she can stand there, and no player can see her either there or where she is.
bool stage_unseen(const EncounterContext& ctx, Row row, Vec3 point, Vec2 facing);

}  // namespace maniple
