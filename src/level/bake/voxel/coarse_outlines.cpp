#include "level/bake/voxel/coarse_outlines.hpp"

#include <Recast.h>

#include <algorithm>
#include <span>
#include <vector>

#include "level/geometry/outline.hpp"

namespace maniple::store {
namespace {

constexpr double kMostCut = 1.05;   // cells; the jags of a voxelised straight wall are never deeper
constexpr double kLeastPass = 0.3;  // cells that are left between a new side and the opposite wall
constexpr std::size_t kLongestRun = 64;

struct ContourVertex {
  nav::Point at;
  bool is_fixed = false;
};

std::vector<ContourVertex> vertices_of(const rcContour& outline) {
  const auto count = static_cast<std::size_t>(outline.nverts);
  const auto starts_wall = [&](std::size_t i) {
    return (outline.verts[4 * i + 3] & RC_CONTOUR_REG_MASK) == 0;
  };
  std::vector<ContourVertex> vertices;
  for (std::size_t i = 0; i < count; ++i) {
    const nav::Point at = {static_cast<double>(outline.verts[4 * i]),
                           static_cast<double>(outline.verts[4 * i + 2])};
    vertices.push_back({at, !starts_wall(i) || !starts_wall((i + count - 1) % count)});
  }
  // An outline visits a vertex twice where it is bridged to a hole.
  for (ContourVertex& vertex : vertices)
    vertex.is_fixed = vertex.is_fixed || std::ranges::count(vertices, vertex.at, &ContourVertex::at) > 1;
  return vertices;
}

/// Whether one side can replace those from a vertex to a later one.
bool can_join(std::span<const ContourVertex> vertices, std::size_t first, std::size_t last, double give) {
  const nav::Point from = vertices[first].at;
  const nav::Point side = vertices[last % vertices.size()].at - from;
  const double length = norm(side);
  for (std::size_t i = first + 1; i < first + vertices.size(); ++i) {
    const nav::Point offset = vertices[i % vertices.size()].at - from;
    const double along = dot(side, offset);
    const bool is_beside = along > 0 && along < dot(side, side);
    const double cut = is_beside ? cross(side, offset) / length : 0;
    const bool is_in_the_way = is_beside && cut <= kMostCut && cut >= (i < last ? -give : -kLeastPass);
    if (i < last ? !is_in_the_way : is_in_the_way) return false;
  }
  return true;
}

void straighten(rcContour& outline, double give) {
  const std::vector<ContourVertex> vertices = vertices_of(outline);
  std::vector<std::size_t> kept;
  for (std::size_t first = 0; first < vertices.size();) {
    kept.push_back(first);
    std::size_t best = first + 1;
    const std::size_t end = std::min(vertices.size(), first + kLongestRun);
    for (std::size_t last = first + 2; last <= end && !vertices[last - 1].is_fixed; ++last) {
      if (can_join(vertices, first, last, give)) best = last;
    }
    first = best;
  }
  if (kept.size() < 3) return;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (kept[i] != i) std::copy_n(&outline.verts[4 * kept[i]], 4, &outline.verts[4 * i]);
  }
  outline.nverts = static_cast<int>(kept.size());
}

}  // namespace

void straighten_walls(rcContourSet& outlines, double give) {
  for (rcContour& outline : std::span(outlines.conts, static_cast<std::size_t>(outlines.nconts)))
    straighten(outline, give);
}

}  // namespace maniple::store
