// The polygons that a path goes through.
#pragma once

#include <vector>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// m², a tolerance on cross products. Carving puts many corners in line, and rounding must not make turns of
/// them.
inline constexpr double kStraightOn = 1e-5;

/// A point of a polygon, seen from above.
struct PolygonPoint {
  PolygonRef polygon;
  Point at;
};

/// The nearest point of the polygon, since a body may stand just outside it.
inline PolygonPoint polygon_point(const NavMesh& mesh, const MeshPoint& on) {
  return {on.polygon, nearest_in(mesh.outline(on.polygon), point_of(on.at))};
}

/// A portal on the way.
struct Step {
  const Portal* portal = nullptr;
  PolygonRef polygon;  ///< The polygon that the portal leads into.
  float cost = 1;      ///< That polygon's cost.
  Point at;            ///< Where the cost changes, the place at which it is thought best to cross.
};

/// A turning point of a taut path.
struct Turn {
  Point at;
  std::uint32_t step = 0;  ///< The step whose portal the turn lies on.
  bool is_corner = false;  ///< Of a wall.
  bool changes_cost = false;
};

struct Corridor {
  PolygonPoint start;
  PolygonPoint end;
  std::vector<Step> steps;

  void reset(const PolygonPoint& from) {
    start = end = from;
    steps.clear();
  }

  /// Appends a step. A step straight back into the previous polygon cancels the last step instead, unless
  /// that step led to a lower cost.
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
