#include "level/navmesh/navmesh.hpp"
#include "level/navmesh/update/fragment.hpp"

namespace maniple::nav {
namespace {

constexpr Colour kWalkable = {40, 170, 220, 70};
constexpr Colour kPortal = {20, 110, 160, 110};
constexpr Colour kEdge = {10, 70, 120, 255};

/// The detail triangles, which follow the floor where the polygon's own corners do not.
void fill(const Tile& tile, const TilePolygon& polygon, DebugDraw& draw) {
  for (const auto& [a, b, c] : std::span(tile.details).subspan(polygon.first_detail, polygon.detail_count))
    draw.triangle(a, b, c, kWalkable);
  for (std::uint32_t i = 2; polygon.detail_count == 0 && i < polygon.vertex_count; ++i)
    draw.triangle(polygon.vertices[0], polygon.vertices[i - 1], polygon.vertices[i], kWalkable);
}

/// The parts of the level's own triangles that lie in a polygon of an exact tile.
void fill_exactly(const CarvedTile& carved, std::uint32_t index, DebugDraw& draw) {
  const Outline outline = carved.outlines[index];
  std::vector<HalfPlane> sides;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point outward = right_of(normalised(outline[(i + 1) % outline.size()] - outline[i]));
    sides.push_back({outward, dot(outward, outline[i])});
  }
  const Tile& tile = *carved.detail->tile();
  const TilePolygon& polygon = tile.polygons[carved.polygons[index].baked];
  for (const auto& [a, b, c] : std::span(tile.floors).subspan(polygon.first_detail, polygon.detail_count)) {
    const Fragment part = clipped({{point_of(a), point_of(b), point_of(c)}, {0, 0, 0}}, sides);
    const auto corner = [&](std::size_t i) {
      return at_height(part.corners[i], carved.rough_height(index, part.corners[i]));
    };
    for (std::size_t i = 2; i < part.corners.size(); ++i)
      draw.triangle(corner(0), corner(i - 1), corner(i), kWalkable);
  }
}

void draw_portals(const NavMesh& mesh, PolygonRef ref, DebugDraw& draw) {
  const Polygon& polygon = mesh.carved(ref).polygons[ref.index];
  for (const Portal& portal : mesh.portals(ref)) {
    if (mesh.through(ref, portal) < ref) continue;
    const int pieces =
        polygon.low == polygon.high ? 1 : ceil_to_int(static_cast<float>(norm(portal.b - portal.a)));
    const auto point = [&](int piece) {
      const Point at = lerp(portal.a, portal.b, static_cast<double>(piece) / pieces);
      return at_height(at, mesh.carved(ref).rough_height(ref.index, at));
    };
    for (int piece = 0; piece < pieces; ++piece) draw.line(point(piece), point(piece + 1), kPortal);
  }
}

}  // namespace

void draw_navmesh(const NavMesh& mesh, DebugDraw& draw) {
  for (std::uint32_t number = 0; number < mesh.tiles.size(); ++number) {
    const NavTile& tile = mesh.tiles[number];
    const Tile& baked = *tile.carved->detail->tile();
    for (const TilePolygon& polygon : baked.polygons) {
      if (!baked.is_exact() || polygon.detail_count == 0) fill(baked, polygon, draw);
    }
    for (std::uint32_t index = 0; index < tile.carved->polygons.size(); ++index) {
      if (baked.is_exact()) fill_exactly(*tile.carved, index, draw);
      draw_portals(mesh, {number, index}, draw);
    }
    for (const Boundary& boundary : tile.connections->boundaries)
      draw.line(boundary.edge.from, boundary.edge.to, kEdge);
  }
}

}  // namespace maniple::nav
