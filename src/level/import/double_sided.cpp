#include "level/import/double_sided.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "level/disjoint_sets.hpp"

namespace maniple::importer {
namespace {

struct HalfEdge {
  std::pair<std::uint32_t, std::uint32_t> ends;  // The lower first.
  std::uint32_t triangle = 0;
  int direction = 1;  // -1 if the triangle runs from the higher.
};

// For each point, one index that all the points in its place share.
std::vector<std::uint32_t> weld(const std::vector<Point>& points) {
  std::vector<std::uint32_t> order(points.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t index) -> const Point& { return points[index]; });
  std::vector<std::uint32_t> welded(points.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const bool repeats = i > 0 && points[order[i]] == points[order[i - 1]];
    welded[order[i]] = repeats ? welded[order[i - 1]] : order[i];
  }
  return welded;
}

// Those of one edge stand together.
std::vector<HalfEdge> half_edges_of(const Soup& soup) {
  const std::vector<std::uint32_t> welded = weld(soup.points);
  std::vector<HalfEdge> halves;
  for (std::uint32_t triangle = 0; triangle < soup.triangles.size(); ++triangle) {
    const auto [a, b, c] = soup.triangles[triangle];
    const Triangle corners = {welded[a], welded[b], welded[c]};
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t from = corners[i];
      const std::uint32_t to = corners[(i + 1) % 3];
      halves.push_back({std::minmax(from, to), triangle, from < to ? 1 : -1});
    }
  }
  std::ranges::sort(halves, {}, &HalfEdge::ends);
  return halves;
}

template <class Action>
void for_edges(std::span<const HalfEdge> halves, const Action& action) {
  while (!halves.empty()) {
    std::size_t count = 1;
    while (count < halves.size() && halves[count].ends == halves[0].ends) ++count;
    action(halves.first(count));
    halves = halves.subspan(count);
  }
}

// A group is closed if it runs along each of its edges as often one way as the other.
void mark_solids(const Soup& soup, std::span<const HalfEdge> halves, nav::DisjointSets& groups,
                 std::vector<bool>& solid) {
  std::vector<int> balance(soup.triangles.size());
  std::vector<bool> open(soup.triangles.size());
  for_edges(halves, [&](std::span<const HalfEdge> edge) {
    for (const HalfEdge& half : edge) balance[groups.root_of(half.triangle)] += half.direction;
    for (const HalfEdge& half : edge) {
      const std::uint32_t group = groups.root_of(half.triangle);
      if (std::exchange(balance[group], 0) != 0) open[group] = true;
    }
  });

  std::vector<double> volumes(soup.triangles.size());
  for (std::uint32_t triangle = 0; triangle < soup.triangles.size(); ++triangle) {
    const std::uint32_t group = groups.root_of(triangle);
    const auto corner = [&](std::size_t i) {
      return difference(soup.points[soup.triangles[triangle][i]], soup.points[soup.triangles[group][0]]);
    };
    volumes[group] += dot(corner(0), cross(corner(1), corner(2)));
  }
  for (std::uint32_t triangle = 0; triangle < soup.triangles.size(); ++triangle) {
    const std::uint32_t group = groups.root_of(triangle);
    if (!open[group] && volumes[group] > 0) solid[triangle] = true;
  }
}

}  // namespace

std::vector<bool> faces_of_solids(const Soup& soup) {
  std::vector<bool> solid(soup.triangles.size());
  // They cannot be sorted, and the file is about to be refused for them.
  const auto is_number = [](const Point& point) { return dot(point, point) >= 0; };
  if (!std::ranges::all_of(soup.points, is_number)) return solid;

  const std::vector<HalfEdge> halves = half_edges_of(soup);
  nav::DisjointSets groups(soup.triangles.size());
  // First across the edges that just two triangles share, which parts a block from a sheet that hangs on it.
  for_edges(halves, [&](std::span<const HalfEdge> edge) {
    if (edge.size() == 2) groups.unite(edge[0].triangle, edge[1].triangle);
  });
  mark_solids(soup, halves, groups, solid);
  // Then across all, which joins blocks that share a face.
  for_edges(halves, [&](std::span<const HalfEdge> edge) {
    for (const HalfEdge& half : edge) groups.unite(edge[0].triangle, half.triangle);
  });
  mark_solids(soup, halves, groups, solid);
  return solid;
}

void turn_up(Triangle& triangle, const std::vector<Point>& points, std::size_t up) {
  const Point& first = points[triangle[0]];
  if (cross(difference(points[triangle[1]], first), difference(points[triangle[2]], first))[up] < 0)
    std::swap(triangle[1], triangle[2]);
}

}  // namespace maniple::importer
