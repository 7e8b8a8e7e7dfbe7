// Point queries on a navmesh: the polygon, the floor's height and the edges at a position.
#pragma once

#include <optional>
#include <vector>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// m by which a point may miss a polygon: two steps of a float at the edge of the world.
inline constexpr double kOnTheLine = 0.004;

struct Location {
  Answer found = Answer::no;
  MeshPoint on;  ///< Valid if `found` is yes.
};

/// Of any kind.
std::optional<PolygonRef> polygon_under(const NavMesh& mesh, Vec3 point);

/// The point and its polygon, if that is open. The point is not moved.
Location location_at(const NavMesh& mesh, Vec3 point);

/// The floor's height at a point of the polygon.
float height_on(const NavMesh& mesh, PolygonRef polygon, Point point);

/// The polygon's nearest point, seen from above, with the floor's height.
Vec3 nearest_on(const NavMesh& mesh, PolygonRef polygon, Point point);

/// Whether a floor at `on` is on the storey of feet at `point`.
bool same_storey(const NavMesh& mesh, Vec3 point, Vec3 on);

/// Puts a point of a polygon on the level's own floor. Unless the point is `wanted` itself, it also moves a
/// little inward.
MeshPoint snap_to_floor(const NavMesh& mesh, MeshPoint location, Vec3 wanted);

/// These three implement the functions of `Surface` with the same names.
Location locate(const NavMesh& mesh, Vec3 point, float reach);
Ground ground(const NavMesh& mesh, Vec3 point);
void edges_near(const NavMesh& mesh, Vec3 point, float reach, std::vector<Edge>& edges);

/// Calls `action` with every polygon within `reach`. It may also get other polygons, and some twice.
template <class Action>
void for_polygons_near(const NavMesh& mesh, Vec3 point, float reach, const Action& action) {
  const Bounds bounds = Bounds{point_of(point), point_of(point)}.grown(reach);
  mesh.tiles.for_each_in(bounds, [&](std::uint32_t tile) {
    const CarvedTile* carved = mesh.tiles[tile].carved.get();
    if (carved == nullptr) return;
    if (reach > kTileSide / 4) {
      for (std::uint32_t index = 0; index < carved->polygons.size(); ++index) action(PolygonRef{tile, index});
      return;
    }
    carved->cells.for_each(bounds, [&](std::uint32_t cell, Vec2 /*centre*/) {
      for (const std::uint32_t index : carved->bins[cell]) action(PolygonRef{tile, index});
    });
  });
}

/// The floor's height, if the point is on a plain: see `TileTable::plain_height`. `tile` is the point's, or
/// `kNone`.
inline std::optional<float> height_on_plain(const NavMesh& mesh, std::uint32_t tile, Vec3 point) {
  const std::optional<float> height = tile != kNone ? mesh.tiles.plain_height(tile) : std::nullopt;
  return height && std::abs(*height - point.y) <= mesh.storey ? height : std::nullopt;
}

}  // namespace maniple::nav
