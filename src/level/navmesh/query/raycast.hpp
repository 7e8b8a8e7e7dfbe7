// Raycasts along a navmesh's surface.
#pragma once

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

struct Ray {
  double fraction = 0;  ///< 1 if it met no edge.
  PolygonRef last;
  /// The portal that stopped the ray. Null at the level's own walls and drops.
  const Portal* stopped_by = nullptr;
  double cost = 0;         ///< The cost of the part walked, divided by the ray's whole length.
  float highest_cost = 0;  ///< The highest cost of the polygons crossed.
};

/// Walks from a point of a polygon for as long as it enters polygons of one kind.
Ray cast(const NavMesh& mesh, PolygonRef start, Point from, Point to, FloorKind kind = FloorKind::open);

/// Implements `Surface::trace`.
Trace trace(const NavMesh& mesh, Vec3 from, Vec3 to);

/// m from a point to the nearest area that costs less than 1; far if there is none.
double distance_to_cheap(const NavMesh& mesh, Vec3 point);

}  // namespace maniple::nav
