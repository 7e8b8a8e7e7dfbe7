// A broad way along a route: the line that a block's middle keeps to, and the room on each side of it.
#pragma once

#include <span>
#include <vector>

#include "terrain/nav_query.hpp"

namespace maniple {

/// Of the metres that each side of a block draws in, for each that it goes forward.
inline constexpr float kCorridorTaper = 0.6F;

/// One cross-section of a way. A rank lies square to `forward`, which turns more gently than the way does.
struct CorridorSection {
  Vec3 centre;
  Vec2 forward;
  float half_width = 0;  ///< m of room to each side, up to what was asked for
};

struct FormationCorridor {
  std::vector<CorridorSection> sections;
  float spacing = 0;  ///< m from each to the next
};

/// m of surface from which a street has room for a block each way.
constexpr float min_two_way_width(float radius) { return 12 * radius; }

struct CorridorQuery {
  std::span<const Vec3> path;  ///< Taut.
  float half_width = 0;        ///< m that are wanted to each side
  float depth = 0;             ///< m at each end that shift only if they must
  float radius = 0;
  bool keeps_right = false;  ///< It takes only the right half of a street that can be split.
};

/// Shifts a path off its walls until there is room to each side, or as much as there can be. False if the
/// ground will not have it.
bool build_corridor(const Surface& surface, const CorridorQuery& query, NavQuery& nav,
                    FormationCorridor& avenue);

}  // namespace maniple
