// Whether bodies leave each other room: round a goal that several want, and in a passage.
#pragma once

#include <span>

#include "conformance/path_search.hpp"

namespace maniple::conformance {

/// Whether the pawn is as near to the spot as the `standing` bodies allow, give or take `slack` metres. The
/// pawn must touch their cluster, and the cluster must be large enough to fill the floor that is nearer. So
/// the distance grows with the square root of their number in the open, and with their number in a corridor.
bool has_joined_cluster(const GroundTruth& truth, const Pawn& pawn, Vec3 spot,
                        std::span<const Pawn* const> standing, float slack);

/// Whether `other` can step off the pawn's `path`, at once or after the pawn has backed off to a wider place.
bool can_make_way(const GroundTruth& truth, const Pawn& other, const Pawn& pawn,
                  std::span<const Waypoint> path, std::vector<Cylinder> cylinders);

}  // namespace maniple::conformance
