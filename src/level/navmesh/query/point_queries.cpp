#include "level/navmesh/query/point_queries.hpp"

#include <algorithm>
#include <limits>

namespace maniple::nav {
namespace {

constexpr double kInside = 0.015;  // m from the boundary, for a point that was moved onto the surface
constexpr float kAnyDepth = 2 * kWorldExtent;

std::optional<PolygonRef> polygon_in(const NavMesh& mesh, std::uint32_t tile, Vec3 point) {
  const CarvedTile& carved = *mesh.tiles[tile].carved;
  const Point at = point_of(point);
  const auto miss = [&](std::uint32_t index) {
    const Point on = nearest_in(carved.outlines[index], at);
    // Of two polygons that share a side, the one that truly holds the point is the better start for a ray;
    // but a point on the surface's very edge is on the surface.
    const double aside =
        norm(on - at) + (carved.polygons[index].kind == FloorKind::open ? 0 : 2 * kOnTheLine);
    return std::abs(carved.rough_height(index, on) - point.y) + 100 * aside;
  };
  std::optional<PolygonRef> best;
  for (const std::uint32_t index : carved.bins[carved.cells.at(flat(point))]) {
    const Polygon& polygon = carved.polygons[index];
    if (point.y < polygon.low - mesh.storey || point.y > polygon.high + mesh.storey) continue;
    if (!within(carved.outlines[index], at, kOnTheLine)) continue;
    if (!best || miss(index) < miss(best->index)) best = {tile, index};
  }
  return best;
}

/// The answer for a point that is on no open polygon: unknown if the floor is missing, and otherwise no.
Answer off_surface(const NavMesh& mesh, std::optional<PolygonRef> polygon, Vec3 point) {
  if (polygon) return mesh.polygon(*polygon).kind == FloorKind::missing ? Answer::unknown : Answer::no;
  return mesh.edits.is_missing(point) ? Answer::unknown : Answer::no;
}

/// The nearest floor that is open or missing. The answer is unknown if it is missing.
Location nearest(const NavMesh& mesh, Vec3 point, float reach) {
  Location best;
  float least = std::numeric_limits<float>::max();
  const auto offer = [&](Answer found, MeshPoint on) {
    const float aside = distance_xz(on.at, point);
    const float miss = aside + std::abs(on.at.y - point.y) / 4;
    if (aside > reach || !same_storey(mesh, point, on.at) || miss >= least) return;
    least = miss;
    best = {found, on};
  };
  const auto consider = [&](PolygonRef polygon) {
    const FloorKind kind = mesh.polygon(polygon).kind;
    if (kind == FloorKind::carved) return;
    offer(kind == FloorKind::open ? Answer::yes : Answer::unknown,
          {polygon, nearest_on(mesh, polygon, point_of(point))});
  };
  if (const std::optional<PolygonRef> under = polygon_under(mesh, point)) consider(*under);
  if (best.found != Answer::no) return best;
  for_polygons_near(mesh, point, reach, consider);
  mesh.tiles.for_each_in(Bounds{point_of(point), point_of(point)}.grown(reach), [&](std::uint32_t tile) {
    if (mesh.tiles[tile].carved) return;
    const auto [min, max] = square_of(mesh.tiles[tile].key);
    const Point on = {std::clamp<double>(point.x, min.x, max.x), std::clamp<double>(point.z, min.z, max.z)};
    // A missing tile's heights are not known, but its floors are all inside the missing boxes.
    if (mesh.edits.is_missing(at_height(lerp(on, lerp(min, max, 0.5), 0.01), point.y)))
      offer(Answer::unknown, {{}, at_height(on, point.y)});
  });
  return best;
}

Location settle(const NavMesh& mesh, const Location& location, Vec3 wanted) {
  if (location.found != Answer::yes) return {location.found};
  const MeshPoint on = snap_to_floor(mesh, location.on, wanted);
  return mesh.edits.is_missing(with_y(flat(wanted), on.at.y)) ? Location{Answer::unknown}
                                                              : Location{Answer::yes, on};
}

struct EdgeClearance {
  float open = 0;            ///< m to the nearest edge on any storey, up to the margin of a cell's list
  bool sees_centre = false;  ///< No edge is near the line from the point to its cell's centre.
};

EdgeClearance clearance_at(const SurfaceGrid& grid, std::uint32_t cell, Vec3 point) {
  constexpr float kEdgeSlack = 0.002F;  // m
  const Vec3 centre = with_y(grid.cells[cell].centre);
  float least = square(SurfaceGrid::kEdgeMargin);
  bool is_on_one_side = true;
  for (const std::uint32_t index : grid.bins[cell]) {
    const Edge& edge = grid.edges[index];
    const Vec2 along = offset_xz(edge.from, edge.to);
    least = std::min(least, length_squared(to_segment(point, edge.from, edge.to)));
    is_on_one_side =
        is_on_one_side &&
        cross(along, offset_xz(edge.from, point)) * cross(along, offset_xz(edge.from, centre)) > 0;
  }
  return {std::max(std::sqrt(least) - kEdgeSlack, 0.0F), is_on_one_side && least > square(2 * kEdgeSlack)};
}

/// The floor under a point that may be near an edge, over a crack, or off the surface.
Ground ground_near_edge(const NavMesh& mesh, std::uint32_t tile, Vec3 point, Ground guess) {
  const std::optional<PolygonRef> polygon = polygon_in(mesh, tile, point);
  if (!polygon || mesh.polygon(*polygon).kind != FloorKind::open) return {off_surface(mesh, polygon, point)};
  const CarvedTile& carved = mesh.carved(*polygon);
  // The point is over a crack, as between two planks.
  if (guess.found != Answer::yes)
    guess = {Answer::yes, carved.rough_height(polygon->index, point_of(point)), 0, guess.open};
  if (carved.has_missing && in_missing(carved.cuts, with_y(flat(point), guess.height)))
    return {Answer::unknown};
  // A ramp added over a body may reach the height of its feet elsewhere in the polygon, but is above them
  // here.
  const bool buried =
      !carved.additions.empty() && nearest_on(mesh, *polygon, point_of(point)).y > guess.height + mesh.storey;
  return buried ? Ground{} : guess;
}

}  // namespace

std::optional<PolygonRef> polygon_under(const NavMesh& mesh, Vec3 point) {
  const std::uint32_t tile = mesh.tiles.at(point);
  return tile != kNone && mesh.tiles[tile].carved ? polygon_in(mesh, tile, point) : std::nullopt;
}

Location location_at(const NavMesh& mesh, Vec3 point) {
  const std::optional<PolygonRef> polygon = polygon_under(mesh, point);
  if (polygon && mesh.polygon(*polygon).kind == FloorKind::open) return {Answer::yes, {*polygon, point}};
  return {off_surface(mesh, polygon, point)};
}

float height_on(const NavMesh& mesh, PolygonRef polygon, Point point) {
  const CarvedTile& carved = mesh.carved(polygon);
  const Polygon& shape = carved.polygons[polygon.index];
  return shape.low == shape.high ? shape.low : carved.detail->true_height(shape.baked, point);
}

Vec3 nearest_on(const NavMesh& mesh, PolygonRef polygon, Point point) {
  const Point on = nearest_in(mesh.outline(polygon), point);
  return at_height(on, height_on(mesh, polygon, on));
}

bool same_storey(const NavMesh& mesh, Vec3 point, Vec3 on) {
  // Further off, a slope may have carried the same floor higher, but never to another storey.
  return std::abs(on.y - point.y) <=
         std::min(mesh.storey + distance_xz(on, point) / 2, 0.95F * mesh.build.height);
}

MeshPoint snap_to_floor(const NavMesh& mesh, MeshPoint location, Vec3 wanted) {
  // A point on the seam of two tiles belongs to one of them, which may have no floor there.
  if (flat(location.at) != flat(wanted) || mesh.tiles.at(location.at) != location.polygon.tile) {
    const Point inward = middle_of(mesh.outline(location.polygon)) - point_of(location.at);
    location.at = at_height(point_of(location.at) + normalised(inward) * std::min(norm(inward), kInside),
                            location.at.y);
  }
  location.at.y = mesh.carved(location.polygon)
                      .detail->floor_under(location.at, mesh.storey, mesh.storey)
                      .value_or(location.at.y);
  return location;
}

Location locate(const NavMesh& mesh, Vec3 point, float reach) {
  const std::uint32_t tile = mesh.tiles.at(point);
  if (const std::optional<float> height = height_on_plain(mesh, tile, point); height && reach >= 0)
    return {Answer::yes, {{tile, 0}, with_y(flat(point), *height)}};
  // A point on the very rim of an upper floor belongs to that floor, not the one beneath. So does a point
  // from which a falling body would catch the rim.
  const Location beside =
      nearest(mesh, point, std::clamp(reach, mesh.bake_margin, mesh.bake_margin + mesh.build.radius));
  const Location nowhere = {mesh.edits.is_missing(point) ? Answer::unknown : Answer::no};
  if (beside.found != Answer::no)
    return distance_xz(beside.on.at, point) <= reach ? settle(mesh, beside, point) : nowhere;
  if (tile != kNone) {
    const CarvedTile* carved = mesh.tiles[tile].carved.get();
    if (carved == nullptr) return {Answer::unknown};
    std::optional<float> floor = carved->detail->floor_under(point, kAnyDepth, mesh.storey);
    if (!floor) floor = carved->detail->floor_under(point, 0, mesh.build.height);
    point.y = floor.value_or(point.y);
  }
  const Location location = nearest(mesh, point, reach);
  return location.found == Answer::no ? nowhere : settle(mesh, location, point);
}

Ground ground(const NavMesh& mesh, Vec3 point) {
  const std::uint32_t number = mesh.tiles.at(point);
  if (const std::optional<float> height = height_on_plain(mesh, number, point)) {
    const CellGrid cells(tile_at(flat(point)).corner(), kTileSide, kFewestCells);
    const auto index = static_cast<int>(cells.at(flat(point)));
    const float off_centre = length(flat(point) - cells.centre(index % kFewestCells, index / kFewestCells));
    return {Answer::yes, *height, kTileSide - off_centre, SurfaceGrid::kFurthestOpen - off_centre};
  }
  if (number == kNone || !mesh.tiles[number].carved) return {off_surface(mesh, std::nullopt, point)};
  const NavTile& tile = mesh.tiles[number];
  const std::uint32_t index = tile.carved->cells.at(flat(point));
  const GridCell& cell = tile.grid->cells[index];
  const float off_centre = length(flat(point) - cell.centre);
  Ground guess = {Answer::yes, cell.height, std::max(cell.flat - off_centre, 0.0F),
                  std::max(cell.open - off_centre, 0.0F)};
  if (cell.flat == 0 || std::abs(cell.height - point.y) > mesh.storey) {
    const std::optional<float> floor = tile.carved->detail->floor_under(point, mesh.storey, mesh.storey);
    guess = {floor ? Answer::yes : Answer::no, floor.value_or(0), 0, guess.open};
  }
  // With no edge between them, the point is on the surface if the cell's centre is.
  const bool sure = guess.found == Answer::yes && cell.is_walkable && guess.open > 0;
  if (sure && guess.open >= SurfaceGrid::kEdgeMargin) return guess;
  const EdgeClearance clearance = clearance_at(*tile.grid, index, point);
  guess.open = std::max(guess.open, clearance.open);
  if (sure || (guess.found == Answer::yes && cell.is_walkable && clearance.sees_centre)) return guess;
  return ground_near_edge(mesh, number, point, guess);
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
  const std::uint32_t own = mesh.tiles.at(point);
  if (own != kNone && mesh.tiles.stored(own).is_loaded() && reach <= SurfaceGrid::kEdgeMargin) {
    // A deferred tile has no edges.
    if (const NavTile& tile = mesh.tiles.stored(own); tile.grid)
      gather(*tile.grid, tile.carved->cells.at(flat(point)));
    return;
  }
  const Bounds bounds = Bounds{point_of(point), point_of(point)}.grown(reach);
  mesh.tiles.for_each_in(bounds, [&](std::uint32_t number) {
    const NavTile& tile = mesh.tiles.stored(number);
    if (!tile.grid) return;
    tile.carved->cells.for_each(bounds,
                                [&](std::uint32_t cell, Vec2 /*centre*/) { gather(*tile.grid, cell); });
  });
}

}  // namespace maniple::nav
