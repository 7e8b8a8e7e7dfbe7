// The terrain's questions, answered for one build of body from its navmesh.
#pragma once

#include <mutex>
#include <optional>

#include "level/corridor_search.hpp"
#include "level/surface_grid.hpp"

namespace maniple {

class BakedSurface final : public Surface {
 public:
  BakedSurface(const Build& build, float cell, NavMesh navmesh, SurfaceGrid grid);

  const Build& build() const { return build_; }
  const NavMesh& navmesh() const { return navmesh_; }

  Place locate(Vec3 point, float reach) const override;
  Ground ground(Vec3 point) const override;
  void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const override;
  Trace trace(Vec3 from, Vec3 to) const override;
  Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const override;

 private:
  std::optional<PolygonIndex> polygon_under(const GridCell& cell, Vec3 point) const;
  std::optional<PolygonIndex> polygon_under(Vec3 point) const;
  std::optional<float> floor_under(const GridCell& cell, Vec3 point, float below, float above) const;
  Vec3 nearest_on(PolygonIndex index, Vec3 point) const;
  std::optional<OnMesh> nearest(Vec3 point, float reach) const;
  Place stand_on(OnMesh spot, Vec3 wanted) const;

  Build build_;
  float storey_;  ///< m; a floor nearer than this to the feet is the one that they are on
  float rim_;     ///< m; the navmesh comes at least this near to the end of a floor
  NavMesh navmesh_;
  SurfaceGrid grid_;

  mutable std::mutex searching_;
  mutable CorridorSearch search_;
  mutable std::vector<PolygonIndex> corridor_;
  mutable StringBuffers buffers_;
};

}  // namespace maniple
