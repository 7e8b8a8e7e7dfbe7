#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "level/import/soup.hpp"
#include "maniple/mesh.hpp"

namespace maniple {
namespace {

importer::Point widened(const Vec3& vertex) { return {vertex.x, vertex.y, vertex.z}; }

void include(const Vec3& vertex, MeshSummary& summary) {
  const Vec3 min = summary.min;
  const Vec3 max = summary.max;
  summary.min = {std::min(min.x, vertex.x), std::min(min.y, vertex.y), std::min(min.z, vertex.z)};
  summary.max = {std::max(max.x, vertex.x), std::max(max.y, vertex.y), std::max(max.z, vertex.z)};
}

}  // namespace

MeshSummary summarise(const Mesh& mesh, float slope) {
  // A ramp built at exactly the limit must not be lost to the rounding of its vertices.
  constexpr double kSlack = 1e-6;
  const double least_rise = std::max(std::cos(slope * std::numbers::pi / 180) - kSlack, kSlack);

  MeshSummary summary{.triangles = mesh.triangles.size()};
  bool has_bounds = false;
  for (const auto& triangle : mesh.triangles) {
    if (std::ranges::max(triangle) >= mesh.vertices.size())
      continue;  // A host's own mesh is not yet checked.
    if (!has_bounds) summary.min = summary.max = mesh.vertices[triangle[0]];
    has_bounds = true;
    for (const std::uint32_t corner : triangle) include(mesh.vertices[corner], summary);

    const importer::Point first = widened(mesh.vertices[triangle[0]]);
    const importer::Point normal =
        importer::cross(importer::difference(widened(mesh.vertices[triangle[1]]), first),
                        importer::difference(widened(mesh.vertices[triangle[2]]), first));
    const double length = std::sqrt(importer::dot(normal, normal));
    if (normal[1] >= least_rise * length) summary.walkable_area += length / 2;
    if (-normal[1] >= least_rise * length) summary.inverted_area += length / 2;
  }
  return summary;
}

std::string why_unwalkable(const MeshSummary& summary) {
  if (summary.walkable_area > 0) return {};
  if (summary.triangles == 0) return "the level has no triangles; give it a mesh or some boxes";
  if (summary.inverted_area > 0) {
    return fmt::format(
        "nothing is walkable, but {:.6g} square metres of floor face down; reverse the winding of the faces "
        "(flip their normals), so that floors run anticlockwise when seen from above",
        summary.inverted_area);
  }
  return "nothing is walkable, as every face is too steep; if the level was made with Z up, set up to \"z\"";
}

}  // namespace maniple
