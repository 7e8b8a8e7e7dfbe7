// A convex part of a baked polygon, while it is being cut.
#pragma once

#include <cstdint>
#include <vector>

#include "level/navmesh/edits.hpp"

namespace maniple::nav {

struct Fragment {
  std::vector<Point> corners;  ///< An outline, or empty.
  /// For the side from each corner to the next, the baked polygon beyond it, as in `TilePolygon::neighbours`.
  /// For a side made by a cut, that is `baked`.
  std::vector<std::uint32_t> beyond;
  std::uint32_t baked = 0;
  FloorKind kind = FloorKind::open;
  float cost = 1;

  bool empty() const { return corners.empty(); }
};

/// Leaves in `fragment` what is inside the half-plane, and returns the rest. Either may be empty.
Fragment split_off(Fragment& fragment, const HalfPlane& side);

/// What is inside all the half-planes, each moved out by `margin`.
Fragment clipped(Fragment fragment, std::span<const HalfPlane> sides, double margin = 0);

}  // namespace maniple::nav
