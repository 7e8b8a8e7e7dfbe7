// A broad way along a route: the line that a block's middle keeps to, and the room on each side of it.
#pragma once

#include <span>
#include <vector>

#include "terrain/route.hpp"

namespace maniple {

/// Of the metres that each side of a block draws in, for each that it goes forward.
inline constexpr float kFunnel = 0.6F;

/// One cross-section of a way. A rank lies square to `forward`, which turns more gently than the way does.
struct Section {
  Vec3 centre;
  Vec2 forward;
  float half = 0;  ///< m of room to each side, up to what was asked for
};

struct Avenue {
  std::vector<Section> sections;
  float pitch = 0;  ///< m from each to the next
};

/// Shifts a taut path off its walls until there are `half` metres to each side, or as many as there can be.
/// Its first and last `depth` metres shift only if they must. False if the ground will not have it.
bool broaden(const Surface& surface, std::span<const Vec3> path, float half, float depth, float radius,
             Surveyor& surveyor, Avenue& avenue);

}  // namespace maniple
