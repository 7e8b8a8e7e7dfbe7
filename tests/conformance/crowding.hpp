// Whether bodies leave each other room: round a spot that several want, and in a passage.
#pragma once

#include <span>

#include "conformance/ways.hpp"

namespace maniple::conformance {

/// Whether the pawn has come as near to the spot as those `standing` round it allow, give or take `slack`
/// metres. It must adjoin their cluster, and the cluster must be large enough to fill the floor that is
/// nearer. So the distance grows with the square root of their number in the open, and with their number in a
/// corridor.
bool has_joined_cluster(const Truth& truth, const Pawn& pawn, Vec3 spot,
                        std::span<const Pawn* const> standing, float slack);

/// Whether `other` can get out of the pawn's `way`, at once or when the pawn has backed off to a wider place.
bool can_make_way(const Truth& truth, const Pawn& other, const Pawn& pawn, std::span<const Waypoint> way,
                  std::vector<Post> posts);

}  // namespace maniple::conformance
