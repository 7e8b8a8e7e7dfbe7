// Precomputed ground and edge data for each cell of a tile, so that a walking body need not remember its
// polygon. It depends on the edges of the neighbouring tiles too.
#pragma once

#include <span>
#include <vector>

#include "level/navmesh/cross_sections.hpp"
#include "level/navmesh/lazy.hpp"
#include "terrain/chokepoint.hpp"

namespace maniple::nav {

struct GridCell {
  Vec2 centre;
  float open = 0;  ///< m from the centre to the nearest edge on any storey, up to a limit
  float flat = 0;  ///< m from the centre in which every floor is loaded and level, at `height`
  float height = 0;
  bool is_walkable = false;  ///< At the centre, every floor is a part of the surface.
};

struct SurfaceGrid {
  /// A cell lists every edge within this many metres of it.
  static constexpr float kEdgeMargin = 0.5F;
  /// m; less than a tile's side, so that only the edges of neighbouring tiles count.
  static constexpr float kFurthestOpen = 8;

  /// `nearby` has the connections of the tile and of its eight neighbours.
  SurfaceGrid(const CarvedTile& carved, std::span<const TileConnections* const> nearby, bool all_level,
              const Build& build);

  static bool keeps_sections(const Build& build) { return chokepoint_width(build.radius) <= kFurthestOpen; }

  bool level_neighbourhood;  ///< The tile and its neighbours are loaded, and level at one height.
  std::vector<GridCell> cells;
  std::vector<Edge> edges;  ///< The tile's own edges, and its neighbours' edges near it.
  CellBins bins;
  Lazy<std::vector<CrossSection>> sections;  ///< See `TileTable::sections`.
};

}  // namespace maniple::nav
