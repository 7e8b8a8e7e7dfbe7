#include "level/import/gltf/collider_copies.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace maniple::importer {
namespace {

constexpr double kTolerance = 0.002;  // m; Godot rounds the corners of a shape that it makes of a mesh.
constexpr std::ptrdiff_t kMostCompared = 1024;  // Past this, a copy is kept, which costs only triangles.

bool is_near(const Point& a, const Point& b) {
  return std::ranges::all_of(difference(a, b), [](double gap) { return std::abs(gap) <= kTolerance; });
}

double least_x(const Extent& extent) { return extent.min[0]; }

}  // namespace

Extent extent_of(std::span<const Point> points, std::size_t triangles) {
  Extent extent{points[0], points[0], triangles};
  for (const Point& point : points) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      extent.min[axis] = std::min(extent.min[axis], point[axis]);
      extent.max[axis] = std::max(extent.max[axis], point[axis]);
    }
  }
  return extent;
}

VisibleMeshes::VisibleMeshes(std::vector<Extent> meshes) : meshes_(std::move(meshes)) {
  std::erase_if(meshes_, [](const Extent& mesh) { return std::isnan(least_x(mesh)); });
  std::ranges::stable_sort(meshes_, {}, least_x);
}

bool VisibleMeshes::already_cover(const Extent& collider) const {
  const auto first = std::ranges::lower_bound(meshes_, least_x(collider) - kTolerance, {}, least_x);
  const auto last = std::ranges::upper_bound(meshes_, least_x(collider) + kTolerance, {}, least_x);
  const Point top = {collider.min[0], collider.max[1], collider.min[2]};
  return std::any_of(first, first + std::min(last - first, kMostCompared), [&](const Extent& mesh) {
    if (!is_near(mesh.max, collider.max)) return false;
    return is_near(mesh.min, top) ||
           (is_near(mesh.min, collider.min) && mesh.triangles == collider.triangles);
  });
}

}  // namespace maniple::importer
