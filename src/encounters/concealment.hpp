// Checks where a body may be teleported to, for concealed staging and for a wake.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// The place to stand at `point`, which must be loaded, on the floor, and clear of walls for this body.
Place standing_place_at(const Bodies& bodies, Row row, Vec3 point);

/// Whether any other body is in the way at `place`.
bool is_occupied(const Bodies& bodies, const Agents& agents, const Ai& ai, Row row, Vec3 place);

/// Teleports the Custodian to `point` if she can stand there, and no player can see her before or after.
bool stage_unseen(const EncounterContext& ctx, Row row, Vec3 point, Vec2 facing);

}  // namespace maniple
