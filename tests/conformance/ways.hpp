// The game's own path finding, over its own floors.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "conformance/truth.hpp"

namespace maniple::conformance {

struct Waypoint {
  Vec3 at;
  const Piece* link = nullptr;  ///< By which it is reached, if it is not walked to.
};

/// A body, or a part of a shield, that a way must go round.
struct Post {
  Vec3 at;  ///< Its feet.
  float radius = 0;
  float height = 0;
};

/// m between the post and the pawn, if that walked the straight line; negative if they would overlap.
float gap_to(const Post& post, const Pawn& pawn, Vec3 from, Vec3 to);

struct WayDef {
  float spare = 0;  ///< m of room beyond the radius, all along the way; it may be negative.
  /// m to keep from what is not loaded. With none, the way may lead through it.
  std::optional<float> from_missing = {};
  std::span<const Post> posts = {};
};

/// The points to pass, the last being `to`.
std::optional<std::vector<Waypoint>> find_way(const Truth& truth, const Pawn& pawn, Vec3 from, Vec3 to,
                                              const WayDef& def);

/// Every spot that the pawn can get to.
std::vector<Floors::Spot> spots_in_reach(const Truth& truth, const Pawn& pawn, const WayDef& def);

/// Whether the pawn can walk the straight line.
bool is_straight(const Truth& truth, const Pawn& pawn, Vec3 from, Vec3 to, const WayDef& def);

/// As much of a step as the units of a formation and their shields let a stranger take, sliding along them.
Vec3 past_formations(const Truth& truth, const Pawn& pawn, Vec3 step);

/// Where a level stride takes the pawn's feet: it slides along what is in the way, and follows the floor.
Vec3 stride(const Truth& truth, const Pawn& pawn, Vec3 step);

}  // namespace maniple::conformance
