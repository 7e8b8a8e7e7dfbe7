// Where a body stands after a crossing that the game has carried out.
#pragma once

#include <span>

#include "crowd/neighbour_query.hpp"
#include "units/off_mesh/off_mesh_state.hpp"

namespace maniple {

/// Whether the body's feet are on a floor from which it could walk straight to `end`.
bool stands_by(const Bodies& bodies, Row row, Vec3 end);

/// The place for a body whose request has ended: at the exit if the crossing was completed, and else at the
/// nearer end. That is where the body is, if it stands by that end, or else the nearest free place there.
/// `moved` has the bodies that have moved too far for `neighbours` to find them.
Vec3 landing_place(const Bodies& bodies, Row row, const OffMeshState& state, NeighbourQuery& neighbours,
                   std::span<const Row> moved);

}  // namespace maniple
