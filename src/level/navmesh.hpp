// A Detour navmesh, with its polygons numbered and described in Maniple's own terms.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "level/bake.hpp"

class dtNavMesh;
class dtNavMeshQuery;

namespace maniple {

using PolygonIndex = std::uint32_t;

/// The stretch of a polygon's side through which another is entered.
struct Portal {
  PolygonIndex to = 0;
  Vec3 a;
  Vec3 b;
};

struct Polygon {
  std::array<Vec3, 6> vertices{};  ///< Convex, with the inside on the left of each side.
  std::uint32_t vertex_count = 0;
  float low = 0;  ///< The range of its floor's heights.
  float high = 0;
  std::uint32_t island = 0;  ///< Two polygons have a path between them exactly when this is equal.
  std::uint32_t first_portal = 0;
  std::uint32_t portal_count = 0;
  std::uint32_t reference = 0;  ///< Detour's.

  std::span<const Vec3> corners() const { return {vertices.data(), vertex_count}; }
  bool contains(Vec3 point) const;
};

struct Ray {
  float fraction = 0;  ///< 1 if it met no edge.
  PolygonIndex last = 0;
};

struct StringBuffers {
  std::vector<std::uint32_t> references;
  std::vector<float> points;
};

/// Every const function may be called from several threads at once.
class NavMesh {
 public:
  /// `tiles` are in the order of `tiling.tiles`.
  static Result<NavMesh> assemble(const Tiling& tiling, std::vector<BakedTile> tiles);

  /// For the benchmark, whose peer walks the very same mesh.
  dtNavMesh& detour() const { return *mesh_; }
  std::span<const Polygon> polygons() const { return polygons_; }
  /// The polygons of the tile with this place in `tiling.tiles` start here, and end where the next one's
  /// start.
  PolygonIndex first_of_tile(std::size_t tile) const { return tile_starts_[tile]; }
  std::span<const Portal> portals(PolygonIndex polygon) const;

  /// The polygon's nearest point, seen from above, with its height.
  Vec3 nearest_on(PolygonIndex polygon, Vec3 point) const;
  /// Appends the parts of its sides that lead nowhere.
  void append_edges(PolygonIndex polygon, std::vector<Edge>& edges) const;
  Ray cast(PolygonIndex start, Vec3 from, Vec3 to) const;
  /// Appends the turning points of the shortest line through a whole corridor, without its ends.
  bool pull_string(std::span<const PolygonIndex> corridor, Vec3 from, Vec3 to, StringBuffers& buffers,
                   std::vector<Vec3>& corners) const;

  void draw(DebugDraw& draw) const;

 private:
  struct Free {
    void operator()(dtNavMesh* mesh) const;
    void operator()(dtNavMeshQuery* query) const;
  };

  PolygonIndex index_of(std::uint32_t reference) const;
  void describe(std::uint32_t reference);
  void number_islands();

  std::unique_ptr<dtNavMesh, Free> mesh_;
  std::unique_ptr<dtNavMeshQuery, Free> query_;
  std::vector<PolygonIndex> tile_starts_;
  std::vector<PolygonIndex> slot_starts_;  ///< By Detour's tile number.
  std::vector<Polygon> polygons_;
  std::vector<Portal> portals_;
};

}  // namespace maniple
