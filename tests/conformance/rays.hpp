// The game's own ray casts, against its triangles and its shut doors.
#pragma once

#include "conformance/ground_truth.hpp"

namespace maniple::conformance {

/// Whether nothing between the points blocks `of`, which is `sight` or `bodies`.
bool is_clear(const GroundTruth& truth, Vec3 from, Vec3 to, Blocks of);

/// Whether the two are within `reach` metres, between centres, with no wall, glass or shield between them.
bool can_touch(const GroundTruth& truth, const Pawn& hunter, const Pawn& player, float reach);

/// m from the feet to the volume's sides in the ground plane; negative within them.
float gap_to_sides(const Volume& volume, Vec3 feet);

}  // namespace maniple::conformance
