#include "level/baked_surface.hpp"

#include "level/funnel.hpp"
#include "level/ray.hpp"
#include "level/smooth_path.hpp"
#include "level/standing.hpp"
#include "level/way_out.hpp"

namespace maniple::nav {

Place BakedSurface::locate(Vec3 point, float reach) const {
  const Spot spot = nav::locate(*navmesh_, point, reach);
  return {spot.found, spot.on.at};
}

Ground BakedSurface::ground(Vec3 point) const { return nav::ground(*navmesh_, point); }

void BakedSurface::edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const {
  nav::edges_near(*navmesh_, point, reach, edges);
}

Trace BakedSurface::trace(Vec3 from, Vec3 to) const { return nav::trace(*navmesh_, from, to); }

Place BakedSurface::way_out(Vec3 point) const { return nav::way_out(*navmesh_, point); }

Search BakedSurface::find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const {
  const NavMesh& mesh = *navmesh_;
  corners.clear();
  const Spot start = spot_at(mesh, from);
  const Spot goal = spot_at(mesh, to);
  if (goal.found == Answer::no) return {Answer::no, 1};
  if (start.found != Answer::yes) return {start.found, 1};

  const std::scoped_lock lock(searching_);
  const auto goal_island =
      goal.found == Answer::yes ? std::optional(mesh.island_of(goal.on.polygon)) : std::nullopt;
  Search search = {islands_.leads(mesh, mesh.island_of(start.on.polygon), goal_island), 1};
  if (search.found != Answer::yes) return search;
  if (!search_.run(mesh, start.on, goal.on, corridor_, search.work)) return {Answer::no, search.work};

  OnMesh end = goal.on;
  if (const Hop* hop = corridor_.hop) {
    end = hop->from;
    search.crossing = {hop->link, hop->from.at, hop->to.at, hop->speed, corridor_.beyond};
  }
  pull_taut(mesh, start.on, corridor_.gates, end, corners);
  for (Vec3& corner : corners) {
    if (const std::optional<PolygonRef> polygon = polygon_under(mesh, corner))
      corner.y = nearest_on(mesh, *polygon, point_of(corner)).y;
  }
  search.work +=
      static_cast<std::uint32_t>(corridor_.gates.size()) + 1 + smooth_path(mesh, from, end.at, corners);
  return search;
}

}  // namespace maniple::nav
