#include "level/terrain/navmesh_surface.hpp"

#include "level/navmesh/query/escape.hpp"
#include "level/navmesh/query/point_queries.hpp"
#include "level/navmesh/query/raycast.hpp"

namespace maniple::nav {

Place NavMeshSurface::locate(Vec3 point, float reach) const {
  const Location location = nav::locate(navmesh(), point, reach);
  return {location.found, location.on.at};
}

Ground NavMeshSurface::ground(Vec3 point) const { return nav::ground(navmesh(), point); }

void NavMeshSurface::edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const {
  nav::edges_near(navmesh(), point, reach, edges);
}

Trace NavMeshSurface::trace(Vec3 from, Vec3 to) const { return nav::trace(navmesh(), from, to); }

Place NavMeshSurface::way_out(Vec3 point) const { return nav::find_escape(navmesh(), point); }

Search NavMeshSurface::find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const {
  if (pending_in_ != nullptr) pending_in_->catch_up();
  const std::scoped_lock lock(search_mutex_);
  own_finder_.forget();
  const Answer found = own_finder_.find({.from = from, .to = to}, path_).value_or(Answer::no);
  corners = path_.corners;
  return {found, own_finder_.take_work(), path_.crossing};
}

void NavMeshSurface::replace(std::shared_ptr<const NavMesh> navmesh) {
  if (navmesh == navmesh_) return;
  navmesh_ = std::move(navmesh);
  usual_finder_.forget();
  long_finder_.forget();
}

}  // namespace maniple::nav
