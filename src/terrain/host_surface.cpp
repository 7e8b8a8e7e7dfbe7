#include "terrain/host_surface.hpp"

#include "base/space.hpp"

namespace maniple {

Place HostSurface::locate(Vec3 point, float reach) const {
  const Place place = host_.locate(to_host(space_, point), reach);
  return {place.found, from_host(space_, place.at)};
}

Ground HostSurface::ground(Vec3 point) const { return host_.ground(to_host(space_, point)); }

void HostSurface::edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const {
  host_.edges_near(to_host(space_, point), reach, edges);
  for (Edge& edge : edges) edge = {from_host(space_, edge.from), from_host(space_, edge.to)};
}

Trace HostSurface::trace(Vec3 from, Vec3 to) const {
  return host_.trace(to_host(space_, from), to_host(space_, to));
}

Search HostSurface::find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const {
  Search search = host_.find_path(to_host(space_, from), to_host(space_, to), corners);
  for (Vec3& corner : corners) corner = from_host(space_, corner);
  search.crossing.from = from_host(space_, search.crossing.from);
  search.crossing.to = from_host(space_, search.crossing.to);
  return search;
}

Place HostSurface::way_out(Vec3 point) const {
  const Place place = host_.way_out(to_host(space_, point));
  return {place.found, from_host(space_, place.at)};
}

}  // namespace maniple
