#include "level/navmesh/query/raycast.hpp"

#include <algorithm>

#include "level/navmesh/query/point_queries.hpp"

namespace maniple::nav {
namespace {

constexpr double kGraze = 1e-6;  // m by which a ray may miss a portal's end

/// The portal that the ray's line leaves by, if its end lies beyond that.
const Portal* exit_of(std::span<const Portal> portals, Point from, Point heading, Point to, FloorKind kind) {
  const Portal* best = nullptr;
  double widest = 0;
  for (const Portal& portal : portals) {
    const double right = cross(heading, portal.a - from);
    const double left = -cross(heading, portal.b - from);
    if (std::min(left, right) < -kGraze || left + right <= 0) continue;
    if (cross(portal.b - portal.a, to - portal.a) <= 0) continue;
    // At a corner, prefer a portal that the ray may pass.
    const double margin = std::min(left, right) + (portal.kind == kind ? 2 * kGraze : 0);
    if (best == nullptr || margin > widest) {
      best = &portal;
      widest = margin;
    }
  }
  return best;
}

/// The fraction of a ray at which it crosses a line outward; 1 if it ends before the line.
double crossing(Point a, Point b, Point from, Point to) {
  const double start = cross(b - a, from - a);
  const double end = cross(b - a, to - a);
  return end > 0 && end > start ? start / (start - end) : 1;
}

double leaves_at(Outline outline, Point from, Point to) {
  double share = 1;
  Point a = outline.back();
  for (const Point b : outline) {
    share = std::min(share, crossing(a, b, from, to));
    a = b;
  }
  return share;
}

bool is_cheapest(const NavMesh& mesh, Vec3 from, Vec3 to, const Ray& ray) {
  if (ray.highest_cost > 1) return false;
  if (mesh.cheap_areas.empty() || ray.highest_cost <= mesh.cheap_areas.front().cost) return true;
  // A path over cheap ground must get there and back at full cost.
  return distance_to_cheap(mesh, from) + distance_to_cheap(mesh, to) >= distance_xz(from, to);
}

}  // namespace

Ray cast(const NavMesh& mesh, PolygonRef start, Point from, Point to, FloorKind kind) {
  from = nearest_in(mesh.outline(start), from);
  const Point heading = normalised(to - from);
  Ray ray{.last = start};
  const auto advance = [&](double share) {
    const double walked = std::clamp(share, ray.fraction, 1.0) - ray.fraction;
    const float cost = mesh.has_costs ? mesh.polygon(ray.last).cost : 1;
    if (walked > 0) ray.highest_cost = std::max(ray.highest_cost, cost);
    ray.cost += walked * cost;
    ray.fraction = std::clamp(share, ray.fraction, 1.0);
  };
  for (std::size_t passed = 0; passed <= mesh.polygon_count; ++passed) {
    ray.stopped_by = exit_of(mesh.portals(ray.last), from, heading, to, kind);
    if (ray.stopped_by == nullptr || ray.stopped_by->kind != kind) break;
    if (mesh.has_costs) advance(crossing(ray.stopped_by->a, ray.stopped_by->b, from, to));
    ray.last = mesh.through(ray.last, *ray.stopped_by);
  }
  const Outline outline = mesh.outline(ray.last);
  advance(within(outline, to, kOnTheLine) ? 1 : std::min(leaves_at(outline, from, to), 1 - 1e-7));
  return ray;
}

Trace trace(const NavMesh& mesh, Vec3 from, Vec3 to) {
  const std::uint32_t tile = mesh.tiles.at(from);
  if (const std::optional<float> height = height_on_plain(mesh, tile, from);
      height && square_of(tile_at(flat(from))).grown(kTileSide).meets({point_of(to), point_of(to)})) {
    return {std::abs(*height - to.y) <= mesh.storey ? Answer::yes : Answer::no, 1, *height,
            is_cheapest(mesh, from, to, {.highest_cost = 1})};
  }
  const Location start = location_at(mesh, from);
  if (start.found != Answer::yes) return {start.found, 0, from.y};
  const Ray ray = cast(mesh, start.on.polygon, point_of(from), point_of(to));
  Trace walk = {Answer::no, static_cast<float>(ray.fraction),
                nearest_on(mesh, ray.last, lerp(point_of(from), point_of(to), ray.fraction)).y,
                is_cheapest(mesh, from, to, ray)};
  if (ray.fraction == 1) {
    if (std::abs(walk.height - to.y) <= mesh.storey) walk.clear = Answer::yes;
  } else if (ray.stopped_by != nullptr && ray.stopped_by->kind == FloorKind::missing) {
    walk.clear = Answer::unknown;
  }
  return walk;
}

double distance_to_cheap(const NavMesh& mesh, Vec3 point) {
  double least = 4 * kWorldExtent;
  for (const Cut& area : mesh.cheap_areas) least = std::min(least, area.distance_to(point_of(point)));
  return least;
}

}  // namespace maniple::nav
