// One build's polygons for one scenery. A navmesh is immutable: a change of scenery makes a new navmesh,
// which shares all that the change did not touch.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "level/navmesh/tile_table.hpp"
#include "maniple/debug_draw.hpp"

namespace maniple::nav {

struct Graph;

struct PolygonRef {
  std::uint32_t tile = 0;
  std::uint32_t index = 0;

  friend auto operator<=>(const PolygonRef&, const PolygonRef&) = default;
  /// In one comparison, since a search makes many.
  friend bool operator==(PolygonRef a, PolygonRef b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  }
};

struct MeshPoint {
  PolygonRef polygon;
  Vec3 at;
};

struct NavMesh {
  const CarvedTile& carved(PolygonRef ref) const { return *tiles[ref.tile].carved; }
  /// These three use `TileTable::top_view`, so their heights are not valid.
  const Polygon& polygon(PolygonRef ref) const {
    return tiles.top_view(ref.tile).carved->polygons[ref.index];
  }
  Outline outline(PolygonRef ref) const { return tiles.top_view(ref.tile).carved->outlines[ref.index]; }
  std::span<const Portal> portals(PolygonRef ref) const {
    return tiles.top_view(ref.tile).connections->portals[ref.index];
  }
  PolygonRef through(PolygonRef ref, const Portal& portal) const {
    return {portal.dir == kSelf ? ref.tile : tiles.stored(ref.tile).next[portal.dir], portal.polygon};
  }

  std::shared_ptr<TileStore> store;
  Build build;            ///< As baked.
  float storey = 0;       ///< m, as in `storey_of`
  float bake_margin = 0;  ///< m; the navmesh comes at least this near to the end of a floor
  Edits edits;
  TileTable tiles;
  std::size_t polygon_count = 0;
  std::shared_ptr<const Graph> graph;

  /// Nothing that a search needs has been left until it is asked for, but deferred tiles.
  bool is_measured = false;
  bool has_costs = false;
  std::vector<Cut> cheap_areas;  ///< The cuts that cost less than 1, cheapest first.
};

/// The navmesh must have no edits.
void draw_navmesh(const NavMesh& mesh, DebugDraw& draw);

}  // namespace maniple::nav
