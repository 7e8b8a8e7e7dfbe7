// One build's polygons, for one scenery. It never changes: a change of scenery makes another, which shares
// all that the change did not touch.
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
  std::uint32_t slot = 0;
  std::uint32_t index = 0;

  friend auto operator<=>(const PolygonRef&, const PolygonRef&) = default;
  /// In one comparison, since a search makes many.
  friend bool operator==(PolygonRef a, PolygonRef b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  }
};

struct OnMesh {
  PolygonRef polygon;
  Vec3 at;
};

struct NavMesh {
  const Patch& patch(PolygonRef ref) const { return *slots[ref.slot].patch; }
  /// These three are from `Slots::plan`, so they tell nothing of heights.
  const Polygon& polygon(PolygonRef ref) const { return slots.plan(ref.slot).patch->polygons[ref.index]; }
  Outline outline(PolygonRef ref) const { return slots.plan(ref.slot).patch->outlines[ref.index]; }
  std::span<const Portal> portals(PolygonRef ref) const {
    return slots.plan(ref.slot).seams->portals[ref.index];
  }
  PolygonRef through(PolygonRef ref, const Portal& portal) const {
    return {portal.way == kHere ? ref.slot : slots.stored(ref.slot).next[portal.way], portal.polygon};
  }

  std::shared_ptr<TileStore> store;
  Build build;       ///< As baked.
  float storey = 0;  ///< m, as in `storey_of`
  float rim = 0;     ///< m; the navmesh comes at least this near to the end of a floor
  Edits edits;
  Slots slots;
  std::size_t polygon_count = 0;
  std::shared_ptr<const Graph> graph;

  bool has_costs = false;
  std::vector<Cut> cheap_areas;  ///< Those that cost less than 1, cheapest first.
};

/// Of a navmesh without edits.
void draw_navmesh(const NavMesh& mesh, DebugDraw& draw);

}  // namespace maniple::nav
