// The terrain's questions, answered for one build of body from its navmesh.
#pragma once

#include <memory>
#include <mutex>

#include "level/corridor_search.hpp"
#include "level/islands.hpp"

namespace maniple::nav {

class BakedSurface final : public Surface {
 public:
  explicit BakedSurface(std::shared_ptr<const NavMesh> navmesh) : navmesh_(std::move(navmesh)) {}

  const NavMesh& navmesh() const { return *navmesh_; }
  /// Not while it is being asked.
  void replace(std::shared_ptr<const NavMesh> navmesh) { navmesh_ = std::move(navmesh); }

  Place locate(Vec3 point, float reach) const override;
  Ground ground(Vec3 point) const override;
  void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const override;
  Trace trace(Vec3 from, Vec3 to) const override;
  Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const override;
  Place way_out(Vec3 point) const override;

 private:
  std::shared_ptr<const NavMesh> navmesh_;

  mutable std::mutex searching_;
  mutable IslandSearch islands_;
  mutable CorridorSearch search_;
  mutable Corridor corridor_;
};

}  // namespace maniple::nav
