#include <DetourNavMesh.h>

#include "level/navmesh.hpp"

namespace maniple {
namespace {

constexpr Colour kWalkable = {40, 170, 220, 70};
constexpr Colour kPortal = {20, 110, 160, 110};
constexpr Colour kEdge = {10, 70, 120, 255};

/// The detail triangles, which follow the floor where the polygon's own corners do not.
void fill(const dtMeshTile& tile, const dtPoly& source, const Polygon& polygon, DebugDraw& draw) {
  const dtPolyDetail& detail = tile.detailMeshes[&source - tile.polys];
  const auto corner = [&](std::size_t triangle, std::size_t which) {
    const std::size_t index = tile.detailTris[4 * (detail.triBase + triangle) + which];
    if (index < polygon.vertex_count) return polygon.vertices[index];
    const float* numbers = &tile.detailVerts[3 * (detail.vertBase + index - polygon.vertex_count)];
    return Vec3{numbers[0], numbers[1], numbers[2]};
  };
  for (std::size_t i = 0; i < detail.triCount; ++i)
    draw.triangle(corner(i, 0), corner(i, 1), corner(i, 2), kWalkable);
}

}  // namespace

void NavMesh::draw(DebugDraw& draw) const {
  std::vector<Edge> edges;
  for (PolygonIndex index = 0; index < polygons_.size(); ++index) {
    const Polygon& polygon = polygons_[index];
    const dtMeshTile* tile = nullptr;
    const dtPoly* source = nullptr;
    mesh_->getTileAndPolyByRefUnsafe(polygon.reference, &tile, &source);
    fill(*tile, *source, polygon, draw);

    const auto along_floor = [&](Vec3 from, Vec3 to, Colour colour) {
      const int pieces = polygon.low == polygon.high ? 1 : ceil_to_int(distance(from, to));
      const auto point = [&](int piece) {
        return nearest_on(index, lerp(from, to, static_cast<float>(piece) / static_cast<float>(pieces)));
      };
      for (int piece = 0; piece < pieces; ++piece) draw.line(point(piece), point(piece + 1), colour);
    };
    for (const Portal& portal : portals(index)) {
      if (portal.to > index) along_floor(portal.a, portal.b, kPortal);
    }
    edges.clear();
    append_edges(index, edges);
    for (const Edge& edge : edges) along_floor(edge.from, edge.to, kEdge);
  }
}

}  // namespace maniple
