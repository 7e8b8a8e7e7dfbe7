#include "level/corridor_search.hpp"

#include <algorithm>
#include <functional>

namespace maniple {
namespace {

float span(Vec3 a, Vec3 b) { return std::sqrt(length_squared(between(a, b)) + square(a.y - b.y)); }

/// The point of the portal on the shortest way from one point to another that touches it.
Vec3 best_crossing(const Portal& portal, Vec3 from, Vec3 to) {
  const Vec2 along = between(portal.a, portal.b);
  const Vec2 start = between(portal.a, from);
  const Vec2 end = between(portal.a, to);
  const float before = std::abs(cross(along, start));
  const float after = std::abs(cross(along, end));
  if (before + after < kTiny) return lerp(portal.a, portal.b, 0.5F);
  const float at = (dot(along, start) * after + dot(along, end) * before) / (before + after);
  return lerp(portal.a, portal.b, std::clamp(at / length_squared(along), 0.0F, 1.0F));
}

}  // namespace

std::uint32_t CorridorSearch::run(const NavMesh& mesh, OnMesh start, OnMesh goal,
                                  std::vector<PolygonIndex>& corridor) {
  corridor.clear();
  if (mesh.polygons()[start.polygon].island != mesh.polygons()[goal.polygon].island) return 0;
  nodes_.resize(mesh.polygons().size());
  nodes_[start.polygon] = {.search = ++search_, .entry = start.at};
  frontier_.assign(1, {0, start.polygon});

  std::uint32_t work = 0;
  while (!frontier_.empty() && frontier_.front().second != goal.polygon) {
    std::ranges::pop_heap(frontier_, std::greater{});
    const PolygonIndex current = frontier_.back().second;
    frontier_.pop_back();
    Node& node = nodes_[current];
    if (std::exchange(node.closed, true)) continue;
    for (const Portal& portal : mesh.portals(current)) {
      Node& next = nodes_[portal.to];
      if (next.search == search_ && next.closed) continue;
      ++work;
      const Vec3 entry = best_crossing(portal, node.entry, goal.at);
      const float cost = node.cost + span(node.entry, entry);
      const float estimate = cost + span(entry, goal.at);
      if (next.search == search_ && next.estimate <= estimate) continue;
      next = {search_, entry, cost, estimate, current};
      frontier_.emplace_back(estimate, portal.to);
      std::ranges::push_heap(frontier_, std::greater{});
    }
  }
  if (frontier_.empty()) return work;

  for (PolygonIndex at = goal.polygon; at != start.polygon; at = nodes_[at].parent) corridor.push_back(at);
  corridor.push_back(start.polygon);
  std::ranges::reverse(corridor);
  return work;
}

}  // namespace maniple
