#include "level/import/mesh/double_sided.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "level/geometry/closed_meshes.hpp"

namespace maniple::importer {

std::vector<bool> faces_of_solids(const TriangleSoup& soup) {
  constexpr double kFurthest = 1e10;
  std::vector<bool> solid(soup.triangles.size());
  std::vector<Vec3> vertices;
  vertices.reserve(soup.points.size());
  for (const Point& point : soup.points) {
    // A coordinate this large gets the file refused later.
    if (!std::ranges::all_of(point, [](double part) { return std::abs(part) < kFurthest; })) return solid;
    vertices.push_back(
        {static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])});
  }
  const std::vector<ClosedMesh> closed_meshes = find_closed_meshes(vertices, soup.triangles, Base::needed);
  for (std::size_t i = 0; i < solid.size(); ++i) solid[i] = closed_meshes[i].volume > 0;
  return solid;
}

void flip_to_face_up(Triangle& triangle, const std::vector<Point>& points, std::size_t up) {
  const Point& first = points[triangle[0]];
  if (cross(difference(points[triangle[1]], first), difference(points[triangle[2]], first))[up] < 0)
    std::swap(triangle[1], triangle[2]);
}

}  // namespace maniple::importer
