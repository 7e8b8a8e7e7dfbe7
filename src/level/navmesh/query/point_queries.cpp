#include "level/navmesh/query/point_queries.hpp"

#include <algorithm>
#include <limits>

namespace maniple::nav {
namespace {

constexpr double kInside = 0.015;  // m from the boundary, for a point that was moved onto the surface
constexpr float kAnyDepth = 2 * kWorldExtent;

std::optional<PolygonRef> polygon_in(const NavMesh& mesh, std::uint32_t slot, Vec3 point) {
  const Patch& patch = *mesh.slots[slot].patch;
  const Point at = point_of(point);
  const auto miss = [&](std::uint32_t index) {
    const Point on = nearest_in(patch.outlines[index], at);
    // Of two polygons that share a side, the one that truly holds the point is the better start for a ray;
    // but a point on the surface's very edge is on the surface.
    const double aside = norm(on - at) + (patch.polygons[index].kind == Kind::open ? 0 : 2 * kOnTheLine);
    return std::abs(patch.rough_height(index, on) - point.y) + 100 * aside;
  };
  std::optional<PolygonRef> best;
  for (const std::uint32_t index : patch.bins[patch.cells.at(flat(point))]) {
    const Polygon& polygon = patch.polygons[index];
    if (point.y < polygon.low - mesh.storey || point.y > polygon.high + mesh.storey) continue;
    if (!within(patch.outlines[index], at, kOnTheLine)) continue;
    if (!best || miss(index) < miss(best->index)) best = {slot, index};
  }
  return best;
}

/// What is known of a point that is on no open polygon.
Answer off_surface(const NavMesh& mesh, std::optional<PolygonRef> polygon, Vec3 point) {
  if (polygon) return mesh.polygon(*polygon).kind == Kind::missing ? Answer::unknown : Answer::no;
  return mesh.edits.is_missing(point) ? Answer::unknown : Answer::no;
}

/// The nearest floor that is open or may be: unknown if it is missing.
Spot nearest(const NavMesh& mesh, Vec3 point, float reach) {
  Spot best;
  float least = std::numeric_limits<float>::max();
  const auto offer = [&](Answer found, OnMesh on) {
    const float aside = distance(on.at, point);
    const float miss = aside + std::abs(on.at.y - point.y) / 4;
    if (aside > reach || !same_storey(mesh, point, on.at) || miss >= least) return;
    least = miss;
    best = {found, on};
  };
  const auto consider = [&](PolygonRef polygon) {
    const Kind kind = mesh.polygon(polygon).kind;
    if (kind == Kind::carved) return;
    offer(kind == Kind::open ? Answer::yes : Answer::unknown,
          {polygon, nearest_on(mesh, polygon, point_of(point))});
  };
  if (const std::optional<PolygonRef> under = polygon_under(mesh, point)) consider(*under);
  if (best.found != Answer::no) return best;
  for_polygons_near(mesh, point, reach, consider);
  mesh.slots.for_each_in(Bounds{point_of(point), point_of(point)}.grown(reach), [&](std::uint32_t slot) {
    if (mesh.slots[slot].patch) return;
    const auto [min, max] = square_of(mesh.slots[slot].key);
    const Point on = {std::clamp<double>(point.x, min.x, max.x), std::clamp<double>(point.z, min.z, max.z)};
    // Its heights are not known, but its floors are all in the missing boxes.
    if (mesh.edits.is_missing(at_height(mix(on, mix(min, max, 0.5), 0.01), point.y)))
      offer(Answer::unknown, {{}, at_height(on, point.y)});
  });
  return best;
}

Spot settle(const NavMesh& mesh, const Spot& spot, Vec3 wanted) {
  if (spot.found != Answer::yes) return {spot.found};
  const OnMesh on = stand_on(mesh, spot.on, wanted);
  return mesh.edits.is_missing(raised(flat(wanted), on.at.y)) ? Spot{Answer::unknown} : Spot{Answer::yes, on};
}

struct Clearing {
  float open = 0;            ///< m to the nearest edge on any storey, up to the margin of a cell's list
  bool sees_centre = false;  ///< Of its cell, with no edge near the line between them.
};

Clearing clearing_round(const SurfaceGrid& grid, std::uint32_t cell, Vec3 point) {
  constexpr float kEdgeSlack = 0.002F;  // m
  const Vec3 centre = raised(grid.cells[cell].centre);
  float least = square(SurfaceGrid::kEdgeMargin);
  bool is_on_one_side = true;
  for (const std::uint32_t index : grid.bins[cell]) {
    const Edge& edge = grid.edges[index];
    const Vec2 along = between(edge.from, edge.to);
    least = std::min(least, length_squared(to_segment(point, edge.from, edge.to)));
    is_on_one_side = is_on_one_side &&
                     cross(along, between(edge.from, point)) * cross(along, between(edge.from, centre)) > 0;
  }
  return {std::max(std::sqrt(least) - kEdgeSlack, 0.0F), is_on_one_side && least > square(2 * kEdgeSlack)};
}

/// The floor under a point that may be near an edge, over a crack, or off the surface.
Ground ground_with_care(const NavMesh& mesh, std::uint32_t slot, Vec3 point, Ground guess) {
  const std::optional<PolygonRef> polygon = polygon_in(mesh, slot, point);
  if (!polygon || mesh.polygon(*polygon).kind != Kind::open) return {off_surface(mesh, polygon, point)};
  const Patch& patch = mesh.patch(*polygon);
  // A crack between two planks.
  if (guess.found != Answer::yes)
    guess = {Answer::yes, patch.rough_height(polygon->index, point_of(point)), 0, guess.open};
  if (patch.has_missing && in_missing(patch.cuts, raised(flat(point), guess.height)))
    return {Answer::unknown};
  // A ramp that was put over a body has the heights of its feet somewhere, but not here.
  const bool buried =
      !patch.additions.empty() && nearest_on(mesh, *polygon, point_of(point)).y > guess.height + mesh.storey;
  return buried ? Ground{} : guess;
}

}  // namespace

std::optional<PolygonRef> polygon_under(const NavMesh& mesh, Vec3 point) {
  const std::uint32_t slot = mesh.slots.at(point);
  return slot != kNone && mesh.slots[slot].patch ? polygon_in(mesh, slot, point) : std::nullopt;
}

Spot spot_at(const NavMesh& mesh, Vec3 point) {
  const std::optional<PolygonRef> polygon = polygon_under(mesh, point);
  if (polygon && mesh.polygon(*polygon).kind == Kind::open) return {Answer::yes, {*polygon, point}};
  return {off_surface(mesh, polygon, point)};
}

float height_on(const NavMesh& mesh, PolygonRef polygon, Point point) {
  const Patch& patch = mesh.patch(polygon);
  const Polygon& shape = patch.polygons[polygon.index];
  return shape.low == shape.high ? shape.low : patch.relief->true_height(shape.baked, point);
}

Vec3 nearest_on(const NavMesh& mesh, PolygonRef polygon, Point point) {
  const Point on = nearest_in(mesh.outline(polygon), point);
  return at_height(on, height_on(mesh, polygon, on));
}

bool same_storey(const NavMesh& mesh, Vec3 point, Vec3 on) {
  // Further off, a slope may have carried the same floor higher, but never to another storey.
  return std::abs(on.y - point.y) <=
         std::min(mesh.storey + distance(on, point) / 2, 0.95F * mesh.build.height);
}

OnMesh stand_on(const NavMesh& mesh, OnMesh spot, Vec3 wanted) {
  // A point on the seam of two tiles belongs to one of them, which may have no floor there.
  if (flat(spot.at) != flat(wanted) || mesh.slots.at(spot.at) != spot.polygon.slot) {
    const Point inward = middle_of(mesh.outline(spot.polygon)) - point_of(spot.at);
    spot.at = at_height(point_of(spot.at) + unit(inward) * std::min(norm(inward), kInside), spot.at.y);
  }
  spot.at.y =
      mesh.patch(spot.polygon).relief->floor_under(spot.at, mesh.storey, mesh.storey).value_or(spot.at.y);
  return spot;
}

Spot locate(const NavMesh& mesh, Vec3 point, float reach) {
  // A point on the very rim of an upper floor means that floor, not the one beneath it; and so does one from
  // which a body would catch the rim as it fell.
  const Spot beside = nearest(mesh, point, std::clamp(reach, mesh.rim, mesh.rim + mesh.build.radius));
  const Spot nowhere = {mesh.edits.is_missing(point) ? Answer::unknown : Answer::no};
  if (beside.found != Answer::no)
    return distance(beside.on.at, point) <= reach ? settle(mesh, beside, point) : nowhere;
  if (const std::uint32_t slot = mesh.slots.at(point); slot != kNone) {
    const Patch* patch = mesh.slots[slot].patch.get();
    if (patch == nullptr) return {Answer::unknown};
    std::optional<float> floor = patch->relief->floor_under(point, kAnyDepth, mesh.storey);
    if (!floor) floor = patch->relief->floor_under(point, 0, mesh.build.height);
    point.y = floor.value_or(point.y);
  }
  const Spot spot = nearest(mesh, point, reach);
  return spot.found == Answer::no ? nowhere : settle(mesh, spot, point);
}

Ground ground(const NavMesh& mesh, Vec3 point) {
  const std::uint32_t number = mesh.slots.at(point);
  if (number == kNone || !mesh.slots[number].patch) return {off_surface(mesh, std::nullopt, point)};
  const Slot& slot = mesh.slots[number];
  const std::uint32_t index = slot.patch->cells.at(flat(point));
  const GridCell& cell = slot.grid->cells[index];
  const float off_centre = length(flat(point) - cell.centre);
  Ground guess = {Answer::yes, cell.height, std::max(cell.flat - off_centre, 0.0F),
                  std::max(cell.open - off_centre, 0.0F)};
  if (cell.flat == 0 || std::abs(cell.height - point.y) > mesh.storey) {
    const std::optional<float> floor = slot.patch->relief->floor_under(point, mesh.storey, mesh.storey);
    guess = {floor ? Answer::yes : Answer::no, floor.value_or(0), 0, guess.open};
  }
  // With no edge between them, the point is on the surface if the cell's centre is.
  const bool sure = guess.found == Answer::yes && cell.stood_on && guess.open > 0;
  if (sure && guess.open >= SurfaceGrid::kEdgeMargin) return guess;
  const Clearing clearing = clearing_round(*slot.grid, index, point);
  guess.open = std::max(guess.open, clearing.open);
  if (sure || (guess.found == Answer::yes && cell.stood_on && clearing.sees_centre)) return guess;
  return ground_with_care(mesh, number, point, guess);
}

void edges_near(const NavMesh& mesh, Vec3 point, float reach, std::vector<Edge>& edges) {
  edges.clear();
  const float rise = std::min(mesh.storey + reach / 2, 0.9F * mesh.build.height);
  const auto gather = [&](const SurfaceGrid& grid, std::uint32_t cell) {
    const std::size_t earlier = edges.size();
    for (const std::uint32_t index : grid.bins[cell]) {
      const Edge& edge = grid.edges[index];
      const auto [low, high] = std::minmax(edge.from.y, edge.to.y);
      if (low > point.y + rise || high < point.y - rise) continue;
      if (length_squared(to_segment(point, edge.from, edge.to)) > square(reach)) continue;
      const auto same = [&](const Edge& other) { return other.from == edge.from && other.to == edge.to; };
      if (std::ranges::none_of(std::span(edges).first(earlier), same)) edges.push_back(edge);
    }
  };
  const std::uint32_t own = mesh.slots.at(point);
  const bool listed = own != kNone && mesh.slots[own].grid;
  if (listed && reach <= SurfaceGrid::kEdgeMargin) {
    gather(*mesh.slots[own].grid, mesh.slots[own].patch->cells.at(flat(point)));
    return;
  }
  const Bounds bounds = Bounds{point_of(point), point_of(point)}.grown(reach);
  mesh.slots.for_each_in(bounds, [&](std::uint32_t number) {
    const Slot& slot = mesh.slots[number];
    if (!slot.grid) return;
    slot.patch->cells.for_each(bounds,
                               [&](std::uint32_t cell, Vec2 /*centre*/) { gather(*slot.grid, cell); });
  });
}

}  // namespace maniple::nav
