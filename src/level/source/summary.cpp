#include "level/source/summary.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "maniple/mesh.hpp"

namespace maniple {
namespace {

std::string six_digits(double value) {
  std::array<char, 32> digits{};
  return {
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, 6).ptr};
}

void include(const Vec3& vertex, MeshSummary& summary) {
  const Vec3 min = summary.min;
  const Vec3 max = summary.max;
  summary.min = {std::min(min.x, vertex.x), std::min(min.y, vertex.y), std::min(min.z, vertex.z)};
  summary.max = {std::max(max.x, vertex.x), std::max(max.y, vertex.y), std::max(max.z, vertex.z)};
}

}  // namespace

MeshSummary store::summarise_range(const Mesh& mesh, std::size_t first, std::size_t end,
                                   const HeightGrid& field, float slope) {
  // A ramp built at exactly the limit must not be lost to the rounding of its vertices.
  constexpr double kSlack = 1e-6;
  const double least_rise = std::max(std::cos(slope * std::numbers::pi / 180) - kSlack, kSlack);

  MeshSummary summary{.triangles = end - first};
  bool has_bounds = false;
  const auto add = [&](const Triangle& triangle, Blocks blocks) {
    if (!has_bounds) summary.min = summary.max = triangle[0];
    has_bounds = true;
    for (const Vec3& corner : triangle) include(corner, summary);
    if (blocks == Blocks::sight) {
      ++summary.walk_through;
      return;
    }
    const auto [x, y, z] = normal_of(triangle);
    const double length = std::sqrt(x * x + y * y + z * z);
    if (y >= least_rise * length) summary.walkable_area += length / 2;
    if (-y >= least_rise * length) summary.inverted_area += length / 2;
  };
  for (std::size_t number = first; number < end; ++number) {
    const auto [a, b, c] = mesh.triangles[number];
    if (std::max({a, b, c}) >= mesh.vertices.size()) continue;  // A host's own mesh is not yet checked.
    add({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]},
        number < mesh.blocks.size() ? mesh.blocks[number] : Blocks::both);
  }
  for_triangles(field, [&](const Triangle& triangle) {
    ++summary.triangles;
    add(triangle, Blocks::both);
  });
  return summary;
}

MeshSummary store::summarise_with_field(const Mesh& mesh, const HeightGrid& field, float slope) {
  return summarise_range(mesh, 0, mesh.triangles.size(), field, slope);
}

MeshSummary summarise(const Mesh& mesh, float slope) { return store::summarise_with_field(mesh, {}, slope); }

std::string why_unwalkable(const MeshSummary& summary) {
  if (summary.walkable_area > 0) return {};
  if (summary.triangles == 0) return "the level has no triangles; give it a mesh or some boxes";
  if (summary.walk_through == summary.triangles) {
    return "nothing is walkable, as every face blocks only sight; let the floor block bodies";
  }
  if (summary.inverted_area > 0) {
    return "nothing is walkable, but " + six_digits(summary.inverted_area) +
           " square metres of floor face down; reverse the winding of the faces "
           "(flip their normals), so that floors run anticlockwise when seen from above";
  }
  return "nothing is walkable, as every face is too steep; if the level was made with Z up, set up to \"z\"";
}

}  // namespace maniple
