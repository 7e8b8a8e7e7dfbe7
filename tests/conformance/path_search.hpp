// The game's own path search and sliding, over its floor grid.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "conformance/ground_truth.hpp"

namespace maniple::conformance {

struct Waypoint {
  Vec3 at;
  const Piece* link = nullptr;  ///< The link that leads here, or null for a walk.
};

/// A body, or a part of a shield, that a path must go round.
struct Cylinder {
  Vec3 at;  ///< The centre of its base.
  float radius = 0;
  float height = 0;
};

/// The least gap in m between the cylinder and the pawn on a straight walk; negative if they overlap.
float gap_to(const Cylinder& cylinder, const Pawn& pawn, Vec3 from, Vec3 to);

struct PathDef {
  float spare = 0;  ///< m of room beyond the radius, all along the path; may be negative.
  /// m to keep from unloaded regions. If empty, the path may lead through them.
  std::optional<float> from_missing = {};
  std::span<const Cylinder> cylinders = {};
  Doors doors = Doors::solid;
};

/// The waypoints of a path, the last being `to`.
std::optional<std::vector<Waypoint>> find_path(const GroundTruth& truth, const Pawn& pawn, Vec3 from, Vec3 to,
                                               const PathDef& def);

/// Every spot that the pawn can get to.
std::vector<FloorGrid::Spot> spots_in_reach(const GroundTruth& truth, const Pawn& pawn, const PathDef& def);

/// Whether the pawn can walk the straight line.
bool is_straight(const GroundTruth& truth, const Pawn& pawn, Vec3 from, Vec3 to, const PathDef& def);

/// Clips a step against the units and shields of other formations, sliding along them.
Vec3 slide_along_formations(const GroundTruth& truth, const Pawn& pawn, Vec3 step);

/// Where a horizontal step takes the pawn's feet. The pawn slides along walls, and follows the floor.
Vec3 stride(const GroundTruth& truth, const Pawn& pawn, Vec3 step);

}  // namespace maniple::conformance
