#include "level/import/gltf/pose.hpp"

#include <fmt/core.h>

#include <utility>

#include "level/import/common/bad_file.hpp"

namespace maniple::importer {
namespace {

// Weights should add up to 1, but exporters round them. A vertex with none stays where it is.
Transform blend(std::size_t vertex, std::span<const Influences> sets, std::span<const Transform> joints) {
  Transform sum{.axes = {}};
  double total = 0;
  for (const Influences& set : sets) {
    for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
      if (set.weights[i] == 0) continue;
      const double joint = set.joints[i];
      const bool is_joint = joint >= 0 && joint < static_cast<double>(joints.size());
      if (!is_joint)
        throw damaged(fmt::format("vertex {} follows joint {} of only {}", vertex, joint, joints.size()));
      sum.add(joints[static_cast<std::size_t>(joint)], set.weights[i]);
      total += set.weights[i];
    }
  }
  if (total == 0) return {};
  Transform mean{.axes = {}};
  mean.add(sum, 1 / total);
  return mean;
}

}  // namespace

void morph(TriangleSoup& soup, std::span<const std::uint32_t> vertices, std::span<const double> offsets,
           double weight) {
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      soup.points[i][axis] += weight * offsets[std::size_t{3} * vertices[i] + axis];
  }
}

void skin(TriangleSoup& soup, std::span<const std::uint32_t> vertices, std::span<const Influences> sets,
          std::span<const Transform> joints) {
  std::vector<bool> mirrored(vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Transform transform = blend(vertices[i], sets, joints);
    soup.points[i] = transform(soup.points[i]);
    mirrored[i] = transform.mirrors();
  }
  for (Triangle& triangle : soup.triangles) {
    if (mirrored[triangle[0]]) std::swap(triangle[1], triangle[2]);
  }
}

}  // namespace maniple::importer
