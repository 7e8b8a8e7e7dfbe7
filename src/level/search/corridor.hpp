// The polygons that a path goes through.
#pragma once

#include <vector>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// m², of a cross product. Carving puts many corners in line, and rounding must not make a turn of one.
inline constexpr double kStraightOn = 1e-5;

/// A point of a polygon, seen from above.
struct InPolygon {
  PolygonRef polygon;
  Point at;
};

/// The polygon's nearest point, since a body may stand a hair outside it.
inline InPolygon in_polygon(const NavMesh& mesh, const OnMesh& on) {
  return {on.polygon, nearest_in(mesh.outline(on.polygon), point_of(on.at))};
}

/// A portal on the way.
struct Step {
  const Portal* portal = nullptr;
  PolygonRef polygon;  ///< Beyond it.
  float cost = 1;      ///< Of that polygon.
  Point at;            ///< Where the cost changes, the place at which it is thought best to cross.
};

/// A turning point of a taut path.
struct Turn {
  Point at;
  std::uint32_t step = 0;  ///< Whose portal it lies on.
  bool is_corner = false;  ///< Of a wall.
  bool changes_cost = false;
};

struct Corridor {
  InPolygon start;
  InPolygon end;
  std::vector<Step> steps;

  void reset(const InPolygon& from) {
    start = end = from;
    steps.clear();
  }

  /// A step back into the last polygon but one undoes the step out of it, unless that was for a lower cost.
  void add(const Step& step) {
    const std::size_t count = steps.size();
    const bool turns_back = count > 0 && steps.back().cost >= step.cost &&
                            step.polygon == (count > 1 ? steps[count - 2].polygon : start.polygon);
    if (turns_back) {
      steps.pop_back();
    } else {
      steps.push_back(step);
    }
  }
};

}  // namespace maniple::nav
