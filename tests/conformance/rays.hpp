// The game's own rays, against each of its triangles and its shut doors.
#pragma once

#include "conformance/truth.hpp"

namespace maniple::conformance {

/// Whether nothing between the points stops what is asked about: `sight`, or `bodies`.
bool is_clear(const Truth& truth, Vec3 from, Vec3 to, Blocks of);

/// Whether the two are within `reach` metres, between centres, with no wall, glass or shield between them.
bool can_touch(const Truth& truth, const Pawn& hunter, const Pawn& player, float reach);

/// m from the feet to the volume's sides in the ground plane; negative within them.
float gap_to_sides(const Volume& volume, Vec3 feet);

}  // namespace maniple::conformance
