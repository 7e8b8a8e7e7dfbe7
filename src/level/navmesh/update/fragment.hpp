// A convex part of a baked polygon, while it is being cut.
#pragma once

#include <cstdint>
#include <vector>

#include "level/navmesh/edits.hpp"

namespace maniple::nav {

struct Piece {
  std::vector<Point> corners;  ///< An outline, or empty.
  /// For the side from each corner to the next, the baked polygon beyond it, as in `TilePolygon::neighbours`.
  /// Beyond a cut lies the piece's own.
  std::vector<std::uint32_t> beyond;
  std::uint32_t baked = 0;
  Kind kind = Kind::open;
  float cost = 1;

  bool empty() const { return corners.empty(); }
};

/// Leaves in `piece` what is inside the half-plane, and returns the rest. Either may be empty.
Piece split_off(Piece& piece, const HalfPlane& side);

/// What is inside all the half-planes, each moved out by `margin`.
Piece clipped(Piece piece, std::span<const HalfPlane> sides, double margin = 0);

}  // namespace maniple::nav
