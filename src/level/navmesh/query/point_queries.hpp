// Where on a navmesh a point is.
#pragma once

#include <optional>
#include <vector>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// m by which a point may miss a polygon: two steps of a float at the edge of the world.
inline constexpr double kOnTheLine = 0.004;

struct Spot {
  Answer found = Answer::no;
  OnMesh on;  ///< With yes, on an open polygon.
};

/// Of any kind.
std::optional<PolygonRef> polygon_under(const NavMesh& mesh, Vec3 point);

/// The point itself, if it is on an open polygon.
Spot spot_at(const NavMesh& mesh, Vec3 point);

/// The floor's height at a point of the polygon.
float height_on(const NavMesh& mesh, PolygonRef polygon, Point point);

/// The polygon's nearest point, seen from above, with the floor's height.
Vec3 nearest_on(const NavMesh& mesh, PolygonRef polygon, Point point);

/// Whether a floor at `on` is on the storey of feet at `point`.
bool same_storey(const NavMesh& mesh, Vec3 point, Vec3 on);

/// Puts a point of a polygon on the level's own floor, and a little inside if it is not the one wanted.
OnMesh stand_on(const NavMesh& mesh, OnMesh spot, Vec3 wanted);

/// These three are as in `Surface`.
Spot locate(const NavMesh& mesh, Vec3 point, float reach);
Ground ground(const NavMesh& mesh, Vec3 point);
void edges_near(const NavMesh& mesh, Vec3 point, float reach, std::vector<Edge>& edges);

/// Calls `action` with at least each polygon within `reach`, and with some more than once.
template <class Action>
void for_polygons_near(const NavMesh& mesh, Vec3 point, float reach, const Action& action) {
  const Bounds bounds = Bounds{point_of(point), point_of(point)}.grown(reach);
  mesh.slots.for_each_in(bounds, [&](std::uint32_t slot) {
    const Patch* patch = mesh.slots[slot].patch.get();
    if (patch == nullptr) return;
    if (reach > kTileSide / 4) {
      for (std::uint32_t index = 0; index < patch->polygons.size(); ++index) action(PolygonRef{slot, index});
      return;
    }
    patch->cells.for_each(bounds, [&](std::uint32_t cell, Vec2 /*centre*/) {
      for (const std::uint32_t index : patch->bins[cell]) action(PolygonRef{slot, index});
    });
  });
}

}  // namespace maniple::nav
