#include "level/visibility_graph.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>
#include <set>

namespace maniple::test {
namespace {

using Xz = std::array<double, 2>;

constexpr double kCellSide = 4;      // m
constexpr double kOffCorner = 2e-3;  // m

Xz minus(Xz a, Xz b) { return {a[0] - b[0], a[1] - b[1]}; }
Xz along(Xz from, Xz way, double times) { return {from[0] + way[0] * times, from[1] + way[1] * times}; }
double wedge(Xz a, Xz b) { return a[0] * b[1] - a[1] * b[0]; }
double size_of(Xz a) { return std::sqrt(a[0] * a[0] + a[1] * a[1]); }
Xz heading(Xz from, Xz to) { return along({}, minus(to, from), 1 / size_of(minus(to, from))); }

bool do_cross(Xz a, Xz b, Xz c, Xz d) {
  return wedge(minus(b, a), minus(c, a)) * wedge(minus(b, a), minus(d, a)) <= 0 &&
         wedge(minus(d, c), minus(a, c)) * wedge(minus(d, c), minus(b, c)) < 0;
}

/// Whether `test` holds for any cell that a segment may touch.
template <class Test>
bool any_cell(Xz from, Xz to, const Test& test) {
  const int pieces = 1 + static_cast<int>(size_of(minus(to, from)) / kCellSide);
  const auto cell = [](double value) { return static_cast<int>(std::floor(value / kCellSide)); };
  for (int piece = 0; piece < pieces; ++piece) {
    const Xz a = along(from, minus(to, from), static_cast<double>(piece) / pieces);
    const Xz b = along(from, minus(to, from), static_cast<double>(piece + 1) / pieces);
    for (int x = cell(std::min(a[0], b[0])); x <= cell(std::max(a[0], b[0])); ++x) {
      for (int z = cell(std::min(a[1], b[1])); z <= cell(std::max(a[1], b[1])); ++z) {
        if (test(std::array{x, z})) return true;
      }
    }
  }
  return false;
}

}  // namespace

VisibilityGraph::VisibilityGraph(const Surface& surface, Vec3 centre, float half) {
  std::set<std::array<Xz, 2>> found;
  std::vector<Edge> edges;
  const int steps = 1 + static_cast<int>(half / 4);
  for (int x = -steps; x <= steps; ++x) {
    for (int z = -steps; z <= steps; ++z) {
      surface.edges_near({centre.x + 4 * static_cast<float>(x), centre.y, centre.z + 4 * static_cast<float>(z)}, 3, edges);
      for (const Edge& edge : edges) found.insert({Xz{edge.from.x, edge.from.z}, Xz{edge.to.x, edge.to.z}});
    }
  }
  walls_.assign(found.begin(), found.end());
  for (std::size_t wall = 0; wall < walls_.size(); ++wall) {
    any_cell(walls_[wall][0], walls_[wall][1], [&](std::array<int, 2> cell) {
      cells_[cell].push_back(wall);
      return false;
    });
  }
  find_corners();
  // A shortest way only grazes the corners that it turns at.
  const auto grazes = [](const Corner& corner, Xz way) {
    const double slack = 2 * kOffCorner + 1e-3 * size_of(way);
    const auto [low, high] = std::minmax({wedge(way, corner.back), wedge(way, corner.on)});
    return low > -slack || high < slack;
  };
  for (std::size_t a = 0; a < corners_.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const Xz way = minus(corners_[b].at, corners_[a].at);
      if (!grazes(corners_[a], way) || !grazes(corners_[b], way) || !sees(corners_[a].at, corners_[b].at)) continue;
      corners_[a].seen.push_back(b);
      corners_[b].seen.push_back(a);
    }
  }
}

void VisibilityGraph::find_corners() {
  for (const auto& [from, to] : walls_) {
    const auto first = std::ranges::lower_bound(walls_, to[0] - kOffCorner, {}, [](const auto& wall) { return wall[0][0]; });
    for (auto next = first; next != walls_.end() && (*next)[0][0] < to[0] + kOffCorner; ++next) {
      const Xz in = heading(from, to);
      const Xz out = heading((*next)[0], (*next)[1]);
      // The surface is on the right, so the wall sticks out where it turns left.
      if (size_of(minus((*next)[0], to)) > kOffCorner / 2 || wedge(in, out) > -1e-6) continue;
      const Xz off = heading({}, along({-in[1] - out[1], in[0] + out[0]}, minus(in, out), 1));
      corners_.push_back({along(to, off, kOffCorner), along({}, in, -1), out, {}});
    }
  }
}

bool VisibilityGraph::sees(Xz from, Xz to) const {
  return !any_cell(from, to, [&](std::array<int, 2> key) {
    const auto cell = cells_.find(key);
    return cell != cells_.end() && std::ranges::any_of(cell->second, [&](std::size_t wall) {
             return do_cross(from, to, walls_[wall][0], walls_[wall][1]);
           });
  });
}

double VisibilityGraph::shortest(Vec3 from, Vec3 to) const {
  const Xz start = {from.x, from.z};
  const Xz goal = {to.x, to.z};
  if (sees(start, goal)) return size_of(minus(goal, start));
  // Each is an estimate, the length so far, a corner, and whether that is known to be in view of the last.
  using Open = std::tuple<double, double, std::size_t, bool>;
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
  const auto offer = [&](Xz last, double length, std::size_t corner, bool is_seen) {
    length += size_of(minus(corners_[corner].at, last));
    open.emplace(length + size_of(minus(goal, corners_[corner].at)), length, corner, is_seen);
  };
  for (std::size_t corner = 0; corner < corners_.size(); ++corner) offer(start, 0, corner, false);
  std::vector<bool> is_done(corners_.size());
  while (!open.empty()) {
    const auto [estimate, length, corner, is_seen] = open.top();
    open.pop();
    if (is_done[corner] || (!is_seen && !sees(start, corners_[corner].at))) continue;
    is_done[corner] = true;
    if (sees(corners_[corner].at, goal)) return estimate;
    for (const std::size_t next : corners_[corner].seen) {
      if (!is_done[next]) offer(corners_[corner].at, length, next, true);
    }
  }
  return std::numeric_limits<double>::infinity();
}

}  // namespace maniple::test
