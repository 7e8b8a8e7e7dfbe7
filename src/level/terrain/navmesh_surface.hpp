// The `Surface` of one build of body, answered from its navmesh.
#pragma once

#include <memory>
#include <mutex>

#include "level/search/level_path_finder.hpp"

namespace maniple::nav {

class NavMeshSurface final : public Surface {
 public:
  explicit NavMeshSurface(std::shared_ptr<const NavMesh> navmesh) : navmesh_(std::move(navmesh)) {}

  const NavMesh& navmesh() const {
    if (pending_in_ != nullptr) [[unlikely]]
      pending_in_->catch_up();
    return *navmesh_;
  }
  /// Without the changes that are pending.
  const NavMesh& last_navmesh() const { return *navmesh_; }
  /// Until `mark_current`, a query first has the terrain catch up.
  void mark_stale(EditableTerrain& terrain) { pending_in_ = &terrain; }
  void mark_current() { pending_in_ = nullptr; }
  /// Must not be called during a query on another thread.
  void replace(std::shared_ptr<const NavMesh> navmesh);
  /// For the one world that has this surface.
  PathFinder& finder(Finder which) { return which == Finder::long_search ? long_finder_ : usual_finder_; }

  Place locate(Vec3 point, float reach) const override;
  Ground ground(Vec3 point) const override;
  void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const override;
  Trace trace(Vec3 from, Vec3 to) const override;
  Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const override;
  Place way_out(Vec3 point) const override;

 private:
  std::shared_ptr<const NavMesh> navmesh_;
  EditableTerrain* pending_in_ = nullptr;
  LevelPathFinder usual_finder_{navmesh_};
  LevelPathFinder long_finder_{navmesh_};

  mutable std::mutex search_mutex_;
  mutable LevelPathFinder own_finder_{navmesh_};
  mutable Path path_;
};

}  // namespace maniple::nav
