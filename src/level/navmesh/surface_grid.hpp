// What a walking body needs to know of each square metre of a tile, so that it need not remember a polygon.
// It depends on the edges of the tiles round it.
#pragma once

#include <span>
#include <vector>

#include "level/navmesh/cross_sections.hpp"
#include "terrain/chokepoint.hpp"

namespace maniple::nav {

struct GridCell {
  Vec2 centre;
  float open = 0;  ///< m from the centre to the nearest edge on any storey, up to a limit
  float flat = 0;  ///< m from the centre in which every floor is loaded and level, at `height`
  float height = 0;
  bool stood_on = false;  ///< At the centre, every floor is a part of the surface.
};

struct SurfaceGrid {
  /// A cell lists every edge within this many metres of it.
  static constexpr float kEdgeMargin = 0.5F;
  /// m; under a tile's side, so that only next tiles' edges count.
  static constexpr float kFurthestOpen = 8;

  /// `round` has the seams of the tile and of those that touch it.
  SurfaceGrid(const Patch& patch, std::span<const Seams* const> round, bool all_level, const Build& build);

  static bool keeps_sections(const Build& build) { return chokepoint_width(build.radius) <= kFurthestOpen; }

  bool level_round;  ///< It and all the tiles round it are loaded, and level at one height.
  std::vector<GridCell> cells;
  std::vector<Edge> edges;  ///< Its own, and its neighbours' near it.
  Bins bins;
  std::vector<CrossSection> sections;  ///< Those that touch the tile.
};

}  // namespace maniple::nav
