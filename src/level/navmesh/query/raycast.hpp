// Straight walks over a navmesh.
#pragma once

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

struct Ray {
  double fraction = 0;  ///< 1 if it met no edge.
  PolygonRef last;
  const Portal* stopped_by = nullptr;  ///< Null at a wall or a drop of the level's own.
  double cost = 0;                     ///< Of the part walked, as a share of the whole length.
  float dearest = 0;                   ///< The highest cost of the polygons crossed.
};

/// Walks from a point of a polygon for as long as it enters polygons of one kind.
Ray cast(const NavMesh& mesh, PolygonRef start, Point from, Point to, Kind kind = Kind::open);

/// As in `Surface`.
Trace trace(const NavMesh& mesh, Vec3 from, Vec3 to);

/// The length of a straight walk, weighted by the costs on its way. What it does not reach counts as 1.
double walk_cost(const NavMesh& mesh, Vec3 from, Vec3 to);

/// m from a point to the nearest area that costs less than 1; far if there is none.
double distance_to_cheap(const NavMesh& mesh, Vec3 point);

}  // namespace maniple::nav
