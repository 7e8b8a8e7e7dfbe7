#include "level/import/mesh/convex_hull.hpp"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>
#include <cmath>

#include "level/import/common/bad_file.hpp"

namespace maniple::importer {
namespace {

// Bullet takes differences of the coordinates as floats.
bool is_in_range(const Point& point) {
  return std::ranges::all_of(point, [](double coordinate) { return std::abs(coordinate) < 1e15; });
}

}  // namespace

TriangleSoup convex_hull(std::span<const Point> points) {
  if (points.empty()) return {};
  if (!std::ranges::all_of(points, is_in_range)) throw damaged("a convex shape is over 10^15 units across");
  btConvexHullComputer computer;
  computer.compute(points[0].data(), sizeof(Point), static_cast<int>(points.size()), 0, 0);

  // Bullet's own vertices are rounded to a grid.
  TriangleSoup hull;
  for (int i = 0; i < computer.vertices.size(); ++i)
    hull.points.push_back(points[computer.original_vertex_index[i]]);
  for (int face = 0; face < computer.faces.size(); ++face) {
    const btConvexHullComputer::Edge& first = computer.edges[computer.faces[face]];
    const int apex = first.getSourceVertex();
    for (const auto* edge = first.getNextEdgeOfFace(); edge->getTargetVertex() != apex;
         edge = edge->getNextEdgeOfFace()) {
      hull.triangles.push_back({static_cast<std::uint32_t>(apex),
                                static_cast<std::uint32_t>(edge->getSourceVertex()),
                                static_cast<std::uint32_t>(edge->getTargetVertex())});
    }
  }
  return hull;
}

}  // namespace maniple::importer
