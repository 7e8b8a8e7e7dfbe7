#include "level/baked_surface.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "level/smooth_path.hpp"

namespace maniple {
namespace {

constexpr float kInside = 0.015F;  // m from the boundary, for a point that was moved onto the surface
constexpr float kAnyDepth = 2 * kWorldExtent;

}  // namespace

BakedSurface::BakedSurface(const Build& build, float cell, NavMesh navmesh, SurfaceGrid grid)
    : build_(build),
      storey_(std::min(std::max(build.step + 0.35F, build.height / 2), 0.9F * build.height)),
      rim_(build.radius + 3 * cell),
      navmesh_(std::move(navmesh)),
      grid_(std::move(grid)) {}

std::optional<PolygonIndex> BakedSurface::polygon_under(const GridCell& cell, Vec3 point) const {
  std::optional<PolygonIndex> best;
  const auto miss = [&](PolygonIndex index) {
    const Vec3 on = navmesh_.nearest_on(index, point);
    // Of two polygons that share a side, the one that truly holds the point is the better start for a ray.
    return std::abs(on.y - point.y) + 100 * distance(on, point);
  };
  for (const PolygonIndex index : grid_.polygons(cell)) {
    const Polygon& polygon = navmesh_.polygons()[index];
    if (point.y < polygon.low - storey_ || point.y > polygon.high + storey_ || !polygon.contains(point))
      continue;
    if (!best || miss(index) < miss(*best)) best = index;
  }
  return best;
}

std::optional<PolygonIndex> BakedSurface::polygon_under(Vec3 point) const {
  const GridCell* cell = grid_.cell_at(flat(point));
  return cell != nullptr ? polygon_under(*cell, point) : std::nullopt;
}

/// The highest of the level's own floors in a range of heights round the point.
std::optional<float> BakedSurface::floor_under(const GridCell& cell, Vec3 point, float below,
                                               float above) const {
  std::optional<float> highest;
  const std::vector<Floor>& floors = grid_.tile_of(cell).floors;
  for (const std::uint32_t index : grid_.floors(cell)) {
    const std::optional<float> height = floors[index].height_at(point);
    if (height && *height >= point.y - below && *height <= point.y + above)
      highest = std::max(highest, height);
  }
  return highest;
}

/// A navmesh's own heights can be a metre out on hills, so the level's floor nearest to them is taken
/// instead.
Vec3 BakedSurface::nearest_on(PolygonIndex index, Vec3 point) const {
  const Polygon& polygon = navmesh_.polygons()[index];
  const Vec3 rough = navmesh_.nearest_on(index, point);
  const GridCell* cell = polygon.low < polygon.high ? grid_.cell_at(flat(rough)) : nullptr;
  if (cell == nullptr) return rough;
  std::optional<float> best;
  for (const std::uint32_t floor : grid_.floors(*cell)) {
    const std::optional<float> height = grid_.tile_of(*cell).floors[floor].height_at(rough);
    if (!height || *height < polygon.low - storey_ || *height > polygon.high + storey_) continue;
    if (!best || std::abs(*height - rough.y) < std::abs(*best - rough.y)) best = height;
  }
  return raised(flat(rough), best.value_or(rough.y));
}

std::optional<OnMesh> BakedSurface::nearest(Vec3 point, float reach) const {
  std::optional<OnMesh> best;
  float least = std::numeric_limits<float>::max();
  const auto consider = [&](PolygonIndex index) {
    const Vec3 on = nearest_on(index, point);
    const float aside = distance(on, point);
    const float rise = std::abs(on.y - point.y);
    // Further off, a slope may have carried the same floor higher, but never to another storey.
    const bool same_storey = rise <= std::min(storey_ + aside / 2, 0.95F * build_.height);
    if (aside > reach || !same_storey || aside + rise / 4 >= least) return;
    least = aside + rise / 4;
    best = {index, on};
  };
  if (const std::optional<PolygonIndex> under = polygon_under(point)) consider(*under);
  if (best) return best;
  grid_.for_cells_near(flat(point), reach, [&](const GridCell& cell) {
    for (const PolygonIndex index : grid_.polygons(cell)) consider(index);
  });
  return best;
}

Place BakedSurface::stand_on(OnMesh spot, Vec3 wanted) const {
  if (flat(spot.at) != flat(wanted)) {
    const std::span<const Vec3> corners = navmesh_.polygons()[spot.polygon].corners();
    Vec2 inward;
    for (const Vec3 corner : corners)
      inward += between(spot.at, corner) * (1 / static_cast<float>(corners.size()));
    spot.at = spot.at + at_most(inward, kInside);
  }
  if (const GridCell* cell = grid_.cell_at(flat(spot.at))) {
    spot.at.y = floor_under(*cell, spot.at, storey_, storey_).value_or(spot.at.y);
  }
  return {Answer::yes, spot.at};
}

Place BakedSurface::locate(Vec3 point, float reach) const {
  // A point on the very rim of an upper floor means that floor, not the one beneath it; and so does one from
  // which a body would catch the rim as it fell.
  if (const std::optional<OnMesh> spot = nearest(point, std::clamp(reach, rim_, rim_ + build_.radius))) {
    return distance(spot->at, point) <= reach ? stand_on(*spot, point) : Place{};
  }
  if (const GridCell* cell = grid_.cell_at(flat(point))) {
    std::optional<float> floor = floor_under(*cell, point, kAnyDepth, storey_);
    if (!floor) floor = floor_under(*cell, point, 0, build_.height);
    point.y = floor.value_or(point.y);
  }
  const std::optional<OnMesh> spot = nearest(point, reach);
  return spot ? stand_on(*spot, point) : Place{};
}

Ground BakedSurface::ground(Vec3 point) const {
  const GridCell* cell = grid_.cell_at(flat(point));
  if (cell == nullptr || cell->polygons == cell->edges) return {};
  const float off_centre = length(flat(point) - cell->centre);
  const float open = std::max(cell->open - off_centre, 0.0F);
  // With no edge in the cell, a body that was on the surface still is.
  if (open == 0 && !polygon_under(*cell, point)) return {};
  if (cell->flat > 0 && std::abs(cell->height - point.y) <= storey_) {
    return {Answer::yes, cell->height, std::max(cell->flat - off_centre, 0.0F), open};
  }
  if (const std::optional<float> height = floor_under(*cell, point, storey_, storey_)) {
    return {Answer::yes, *height, 0, open};
  }
  // A crack between two planks.
  const std::optional<PolygonIndex> polygon = polygon_under(*cell, point);
  return polygon ? Ground{Answer::yes, navmesh_.nearest_on(*polygon, point).y, 0, open} : Ground{};
}

void BakedSurface::edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const {
  edges.clear();
  const float rise = std::min(storey_ + reach / 2, 0.9F * build_.height);
  const float beyond_cell = std::max(reach - SurfaceGrid::kEdgeMargin, 0.0F);
  grid_.for_cells_near(flat(point), beyond_cell, [&](const GridCell& cell) {
    for (const std::uint32_t index : grid_.edges(cell)) {
      const Edge& edge = grid_.tile_of(cell).edges[index];
      const auto [low, high] = std::minmax(edge.from.y, edge.to.y);
      if (low > point.y + rise || high < point.y - rise) continue;
      if (length_squared(to_segment(point, edge.from, edge.to)) > square(reach)) continue;
      const auto same = [&](const Edge& other) { return other.from == edge.from && other.to == edge.to; };
      if (beyond_cell == 0 || std::ranges::none_of(edges, same)) edges.push_back(edge);
    }
  });
}

Trace BakedSurface::trace(Vec3 from, Vec3 to) const {
  const std::optional<PolygonIndex> start = polygon_under(from);
  if (!start) return {Answer::no, 0, from.y};
  const Ray ray = flat(from) == flat(to) ? Ray{1, *start} : navmesh_.cast(*start, from, to);
  const float height = nearest_on(ray.last, lerp(from, to, ray.fraction)).y;
  const bool clear = ray.fraction == 1 && std::abs(height - to.y) <= storey_;
  return {clear ? Answer::yes : Answer::no, ray.fraction, height};
}

Search BakedSurface::find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const {
  corners.clear();
  const std::optional<PolygonIndex> start = polygon_under(from);
  const std::optional<PolygonIndex> goal = polygon_under(to);
  if (!start || !goal) return {Answer::no, 1};

  const std::scoped_lock lock(searching_);
  std::uint32_t work = 1 + search_.run(navmesh_, {*start, from}, {*goal, to}, corridor_);
  if (corridor_.empty()) return {Answer::no, work};
  if (!navmesh_.pull_string(corridor_, from, to, buffers_, corners)) return {Answer::no, work};
  for (Vec3& corner : corners) {
    if (const std::optional<PolygonIndex> polygon = polygon_under(corner))
      corner.y = nearest_on(*polygon, corner).y;
  }
  work += static_cast<std::uint32_t>(corridor_.size()) + smooth_path(*this, from, to, corners);
  return {Answer::yes, work};
}

}  // namespace maniple
