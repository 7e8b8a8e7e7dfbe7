#include "level/navmesh/query/escape.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "base/angle.hpp"
#include "level/navmesh/query/point_queries.hpp"
#include "level/navmesh/query/raycast.hpp"

namespace maniple::nav {
namespace {

constexpr double kClear = 0.02;  // m inside the surface
constexpr double kTie = 1e-3;    // m within which two sides are equally near
constexpr double kParallel = 1e-6;
constexpr int kHeadings = 64;
constexpr float kSearched = 4;  // m within which a heading is tried towards every edge
// m beyond the bake's margin that a body may be moved from under new geometry
constexpr float kEscapeReach = 1;
constexpr float kHips = 0.75F;  // of the body's radius, to each side

bool enters(const Cut& cut, Vec3 from, Vec3 to) {
  const std::array ends = {point_of(from), point_of(to)};
  if (!cut.bounds().meets(bounds_of(ends))) return false;
  const std::optional<Stretch> within = stretch_within(cut.sides(), ends[0], ends[1], -kTie);
  const auto at_its_height = [&](double share) {
    return cut.spans(lerp(from, to, static_cast<float>(share)).y);
  };
  return within && (at_its_height(within->begin) || at_its_height(within->end));
}

/// The obstacles round a point.
class NearbyObstacles {
 public:
  NearbyObstacles(const NavMesh& mesh, Vec3 point) : point_(point) {
    for (const Cut& cut : mesh.edits.cuts) {
      if (cut.kind != FloorKind::carved) continue;
      const bool near = cut.spans(point.y) && cut.bounds().meets({point_of(point), point_of(point)});
      if (!near || !note_if_inside(cut)) others_.push_back(&cut);
    }
  }

  /// The outward normals of the nearest sides of the obstacles that contain the point.
  std::span<const Point> exit_normals() const { return normals_; }
  /// m within which any straight walk has left all those obstacles.
  double reach() const { return reach_; }

  /// Depth in a convex shape is concave along a line, so if it does not rise at first it never does.
  bool goes_deeper(Point heading) const {
    std::size_t begin = 0;
    for (const std::size_t end : ends_) {
      const auto leaves = [&](Point normal) { return dot(normal, heading) >= -kParallel; };
      if (std::ranges::none_of(std::span(normals_).subspan(begin, end - begin), leaves)) return true;
      begin = end;
    }
    return false;
  }

  bool enters_another(Vec3 to) const {
    return std::ranges::any_of(others_, [&](const Cut* cut) { return enters(*cut, point_, to); });
  }

 private:
  bool note_if_inside(const Cut& cut) {
    const std::vector<HalfPlane> sides = cut.sides();
    double beyond = std::numeric_limits<double>::lowest();
    for (const HalfPlane& side : sides) beyond = std::max(beyond, side.beyond(point_of(point_)));
    if (beyond > 0) return false;
    // A centre inside the obstacle's own rectangle is on no side of it yet, so any side about as near will
    // do.
    const double tie = cut.distance_to(point_of(point_)) == 0 ? std::max(cut.radius, kTie) : kTie;
    for (const HalfPlane& side : sides) {
      if (side.beyond(point_of(point_)) > beyond - tie) normals_.push_back(side.outward);
    }
    ends_.push_back(normals_.size());
    reach_ = std::max(reach_, norm(cut.bounds().max - cut.bounds().min) + 1);
    return true;
  }

  Vec3 point_;
  std::vector<Point> normals_;
  std::vector<std::size_t> ends_;  ///< Where each obstacle's normals end.
  std::vector<const Cut*> others_;
  double reach_ = kTileSide;
};

std::vector<Point> headings_from(const NavMesh& mesh, Vec3 point, const NearbyObstacles& obstacles) {
  std::vector<Point> headings;
  for (const Point normal : obstacles.exit_normals())
    headings.insert(headings.end(), {normal, right_of(normal), right_of(normal) * -1});
  std::vector<Edge> edges;
  edges_near(mesh, point, kSearched, edges);
  for (const Edge& edge : edges) {
    const Point a = point_of(edge.from);
    const Point b = point_of(edge.to);
    const double margin = std::min(kClear / norm(b - a), 0.5);
    headings.push_back(normalised(nearest_between(lerp(a, b, margin), lerp(b, a, margin), point_of(point)) -
                                  point_of(point)));
  }
  for (int i = 0; i < kHeadings; ++i)
    headings.push_back(normalised(point_of(rotation(kPi * (2 * static_cast<float>(i) / kHeadings - 1)))));
  return headings;
}

/// Whether all the floor connected to a place is within a body's width of it. Such pockets are left between
/// obstacles, and where the jags of a baked edge stick out from under an obstacle.
bool is_pocket(const NavMesh& mesh, MeshPoint place) {
  const auto is_far = [&](Point corner) { return norm(corner - point_of(place.at)) > 2 * mesh.build.radius; };
  std::vector<PolygonRef> joined = {place.polygon};
  for (std::size_t i = 0; i < joined.size(); ++i) {
    if (std::ranges::any_of(mesh.outline(joined[i]), is_far)) return false;
    for (const Portal& portal : mesh.portals(joined[i])) {
      if (portal.kind == FloorKind::missing) return false;
      if (portal.kind != FloorKind::open) continue;
      const PolygonRef next = mesh.through(joined[i], portal);
      if (std::ranges::find(joined, next) == joined.end()) joined.push_back(next);
    }
  }
  return true;
}

/// Where a walk over carved floor comes out.
Location find_exit(const NavMesh& mesh, MeshPoint start, Point to) {
  const Ray ray = cast(mesh, start.polygon, point_of(start.at), to, FloorKind::carved);
  if (ray.stopped_by == nullptr || ray.stopped_by->kind == FloorKind::carved) return {};
  const Portal& portal = *ray.stopped_by;
  if (portal.kind == FloorKind::missing) return {Answer::unknown};
  const Point exit = lerp(point_of(start.at), to, ray.fraction);
  const Point inside = exit + right_of(normalised(portal.b - portal.a)) * kClear;
  const Ray onward = cast(mesh, mesh.through(ray.last, portal), exit, inside);
  const Vec3 at = nearest_on(mesh, onward.last, inside);
  return {Answer::yes, snap_to_floor(mesh, {onward.last, at}, onward.fraction == 1 ? at : start.at)};
}

Place escape_over_carved_floor(const NavMesh& mesh, MeshPoint start) {
  const NearbyObstacles obstacles(mesh, start.at);
  Place best;
  std::pair<bool, float> least;  // The nearest is best, but a body can go nowhere from a pocket.
  for (const Point heading : headings_from(mesh, start.at, obstacles)) {
    if (obstacles.goes_deeper(heading)) continue;
    const Location exit = find_exit(mesh, start, point_of(start.at) + heading * obstacles.reach());
    if (exit.found == Answer::unknown && best.found == Answer::no) best = {Answer::unknown};
    if (exit.found != Answer::yes) continue;
    const std::pair rank(is_pocket(mesh, exit.on), distance_xz(start.at, exit.on.at));
    if ((best.found == Answer::yes && rank >= least) || obstacles.enters_another(exit.on.at)) continue;
    best = {Answer::yes, exit.on.at};
    least = rank;
  }
  return best;
}

/// Six times the signed volume of a tetrahedron: positive if `d` is in front of the triangle.
double volume(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const Point u = point_of(b) - point_of(a);
  const Point v = point_of(c) - point_of(a);
  const Point w = point_of(d) - point_of(a);
  return (c.y - a.y) * cross(u, w) - (b.y - a.y) * cross(v, w) - (d.y - a.y) * cross(u, v);
}

/// How a ray meets added geometry, from best to worst.
enum class Passage : std::uint8_t { clear, leaves, enters };

Passage passage_through(const Mesh& mesh, Vec3 from, Vec3 to) {
  Passage worst = Passage::clear;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (!mesh.blocks.empty() && mesh.blocks[i] == Blocks::sight) continue;
    const Vec3 a = mesh.vertices[mesh.triangles[i][0]];
    const Vec3 b = mesh.vertices[mesh.triangles[i][1]];
    const Vec3 c = mesh.vertices[mesh.triangles[i][2]];
    const bool in_front = volume(a, b, c, from) > 0;
    if (in_front == (volume(a, b, c, to) > 0)) continue;
    const auto [least, most] =
        std::minmax({volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)});
    if (least >= 0 || most <= 0) worst = std::max(worst, in_front ? Passage::enters : Passage::leaves);
  }
  return worst;
}

/// Casts rays for the waist and both hips. A hip that starts inside a wall is ignored.
bool is_clear_of_level(const NavMesh& mesh, Vec3 from, Vec3 to) {
  const auto is_clear = [&](Vec3 a, Vec3 b) { return mesh.store->clearance(a, b, {}) != Answer::no; };
  const Vec2 hip = right_of(direction(offset_xz(from, to))) * (kHips * mesh.build.radius);
  return is_clear(from, to) && std::ranges::all_of(std::array{hip, -hip}, [&](Vec2 side) {
           return !is_clear(from, from + side) || is_clear(from + side, to + side);
         });
}

/// The escape from a point with no baked floor. The body may leave a solid that was added over it, but may
/// enter no solid and cross nothing missing. If there is no escape and some floor within reach is missing,
/// the answer is unknown.
Place escape_without_floor(const NavMesh& mesh, Vec3 point) {
  const float reach = mesh.bake_margin + kEscapeReach;
  std::vector<std::tuple<float, PolygonRef>> near;
  for_polygons_near(mesh, point, reach, [&](PolygonRef polygon) {
    if (mesh.polygon(polygon).kind != FloorKind::open) return;
    const Vec3 on = nearest_on(mesh, polygon, point_of(point));
    if (distance_xz(on, point) <= reach && same_storey(mesh, point, on))
      near.emplace_back(distance_xz(on, point), polygon);
  });
  std::ranges::sort(near);
  near.erase(std::ranges::unique(near).begin(), near.end());

  const NearbyObstacles obstacles(mesh, point);
  const auto waist = [&](Vec3 feet) { return with_y(flat(feet), feet.y + mesh.storey); };
  std::vector<const Cut*> missing;
  for (const Cut& cut : mesh.edits.cuts) {
    if (cut.kind == FloorKind::missing && cut.spans(point.y) && cut.distance_to(point_of(point)) <= reach)
      missing.push_back(&cut);
  }
  Place best = {missing.empty() ? Answer::no : Answer::unknown};
  std::pair<bool, Passage> least;
  for (const auto& [aside, polygon] : near) {
    const Vec3 at = snap_to_floor(mesh, {polygon, nearest_on(mesh, polygon, point_of(point))}, point).at;
    if (obstacles.goes_deeper(normalised(point_of(at) - point_of(point))) || obstacles.enters_another(at) ||
        std::ranges::any_of(missing, [&](const Cut* cut) { return enters(*cut, point, at); }) ||
        !is_clear_of_level(mesh, waist(point), waist(at)))
      continue;
    Passage passage = Passage::clear;
    for (const AddedMesh& addition : *mesh.edits.additions)
      passage = std::max(passage, passage_through(*addition.mesh, waist(point), waist(at)));
    const std::pair rank(is_pocket(mesh, {polygon, at}), passage);
    if (passage == Passage::enters || (best.found == Answer::yes && rank >= least)) continue;
    best = {Answer::yes, at};
    least = rank;
    if (rank == std::pair(false, Passage::clear)) break;
  }
  return best;
}

}  // namespace

Place find_escape(const NavMesh& mesh, Vec3 point) {
  const Ground floor = ground(mesh, point);
  if (floor.found == Answer::yes) return {Answer::yes, with_y(flat(point), floor.height)};
  if (floor.found == Answer::unknown) return {Answer::unknown};
  const std::optional<PolygonRef> polygon = polygon_under(mesh, point);
  if (polygon && mesh.polygon(*polygon).kind == FloorKind::carved)
    return escape_over_carved_floor(mesh, {*polygon, point});
  return escape_without_floor(mesh, point);
}

}  // namespace maniple::nav
