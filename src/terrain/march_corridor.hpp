// A corridor along a route: the line that the centre of a block follows, and the room on each side of it.
#pragma once

#include <span>
#include <vector>

#include "terrain/nav_query.hpp"

namespace maniple {

/// m by which each side of a block narrows for each metre that the block advances.
inline constexpr float kCorridorTaper = 0.6F;

/// One cross-section of a corridor. A rank is square to `forward`, which turns more gently than the centres.
struct CorridorSection {
  Vec3 centre;
  Vec2 forward;
  float half_width = 0;  ///< m of room to each side, up to the requested half-width
};

struct MarchCorridor {
  std::vector<CorridorSection> sections;
  float spacing = 0;  ///< m between sections
};

/// The width of surface, in metres, from which a street has room for one block in each direction.
constexpr float min_two_way_width(float radius) { return 12 * radius; }

struct CorridorQuery {
  std::span<const Vec3> path;  ///< String-pulled.
  float half_width = 0;        ///< m of room wanted on each side
  float depth = 0;             ///< m at each end that are shifted only if they must be
  float radius = 0;
  bool keeps_right = false;  ///< Use only the right half of a street that is wide enough to split.
};

/// Shifts a path away from its walls until each side has the wanted room, or as much as is possible. Returns
/// false if the path has no length, or a section has no ground under it.
bool build_corridor(const Surface& surface, const CorridorQuery& query, NavQuery& nav,
                    MarchCorridor& corridor);

}  // namespace maniple
