#include "level/funnel.hpp"

#include <algorithm>

namespace maniple::nav {
namespace {

constexpr double kAtTheGate = 1e-6;  // m
constexpr int kRelaxations = 8;

/// One arm of the funnel.
struct Arm {
  Point to;
  float height = 0;
  std::size_t gate = 0;
};

/// The first turning point from `apex` on, if the end is not in view.
std::optional<Arm> next_corner(Point apex, std::span<const Gate> gates, std::size_t first, Point end) {
  Arm left{apex};
  Arm right{apex};
  for (std::size_t i = first; i < gates.size(); ++i) {
    const Portal& portal = *gates[i].portal;
    if (norm(nearest_between(portal.a, portal.b, apex) - apex) < kAtTheGate) {
      left = right = {apex};
      continue;
    }
    if (turn(right.to - apex, portal.a - apex) <= 0) {
      if (turn(left.to - apex, portal.a - apex) < 0) return left;
      right = {portal.a, portal.a_height, i};
    }
    if (turn(left.to - apex, portal.b - apex) >= 0) {
      if (turn(right.to - apex, portal.b - apex) > 0) return right;
      left = {portal.b, portal.b_height, i};
    }
  }
  const bool past_left = turn(left.to - apex, end - apex) < 0;
  const bool past_right = turn(right.to - apex, end - apex) > 0;
  if (past_left && past_right) return norm(left.to - end) < norm(right.to - end) ? left : right;
  if (past_left) return left;
  return past_right ? std::optional(right) : std::nullopt;
}

void append_corners(Point from, std::span<const Gate> gates, Point to, std::vector<Vec3>& corners) {
  std::size_t first = 0;
  while (const std::optional<Arm> corner = next_corner(from, gates, first, to)) {
    from = corner->to;
    first = corner->gate + 1;
    if (norm(from - to) > kAtTheGate) corners.push_back(at_height(from, corner->height));
  }
}

Point on_gate(const Gate& gate) { return nearest_between(gate.portal->a, gate.portal->b, point_of(gate.at)); }

/// The first gate from `first` on at which the cost changes; the number of gates if there is none.
std::size_t next_change(std::span<const Gate> gates, std::size_t first, float cost) {
  while (first < gates.size() && gates[first].cost == cost) ++first;
  return first;
}

}  // namespace

void pull_taut(const NavMesh& mesh, OnMesh start, std::span<Gate> gates, OnMesh end,
               std::vector<Vec3>& corners) {
  const Point origin = nearest_in(mesh.outline(start.polygon), point_of(start.at));
  const Point goal = nearest_in(mesh.outline(end.polygon), point_of(end.at));
  const auto point_at = [&](std::size_t gate) { return gate < gates.size() ? on_gate(gates[gate]) : goal; };
  for (int round = 0; round <= kRelaxations; ++round) {
    corners.clear();
    Point from = origin;
    float cost = mesh.polygon(start.polygon).cost;
    std::size_t first = 0;
    for (std::size_t change = next_change(gates, 0, cost); change < gates.size();) {
      Gate& gate = gates[change];
      const std::size_t later = next_change(gates, change + 1, gate.cost);
      const std::size_t settled = corners.size();
      append_corners(from, gates.subspan(first, change - first), on_gate(gate), corners);
      if (round < kRelaxations) {
        const std::optional<Arm> after =
            next_corner(on_gate(gate), gates.first(later), change + 1, point_at(later));
        gate.at = best_crossing(*gate.portal, corners.size() > settled ? corners.back() : at_height(from, 0),
                                cost, at_height(after ? after->to : point_at(later), 0), gate.cost);
      }
      corners.push_back(gate.at);
      from = on_gate(gate);
      cost = gate.cost;
      first = change + 1;
      change = later;
    }
    append_corners(from, gates.subspan(first), goal, corners);
    if (first == 0) return;
  }
}

}  // namespace maniple::nav
