#include "level/search/funnel.hpp"

namespace maniple::nav {
namespace {

constexpr double kAtThePortal = 1e-6;  // m
constexpr int kRelaxations = 8;
constexpr int kHalvings = 12;

/// The point of a portal on the cheapest path between two points, with a cost for each side. By Snell's law,
/// that is where the two legs pull equally along the portal.
Point best_crossing(const Portal& portal, Point from, float cost_before, Point to, float cost_after) {
  double share = 0.5;
  for (int halving = 2; halving <= kHalvings; ++halving) {
    const Point at = lerp(portal.a, portal.b, share);
    const Point pull = normalised(from - at) * cost_before + normalised(to - at) * cost_after;
    share += (dot(pull, portal.b - portal.a) > 0 ? 1.0 : -1.0) / (1 << halving);
  }
  return lerp(portal.a, portal.b, share);
}

bool lies_on(const Portal& portal, Point point) {
  if (point == portal.a || point == portal.b) return true;
  const Point along = portal.b - portal.a;
  const double aside = cross(along, point - portal.a);
  return aside * aside <= kAtThePortal * kAtThePortal * dot(along, along) &&
         norm(nearest_between(portal.a, portal.b, point) - point) < kAtThePortal;
}

/// The first turning point from `apex` on, if the end is not in view.
std::optional<Turn> next_turn(Point apex, std::span<const Step> steps, std::size_t first, Point end) {
  Turn left{apex};
  Turn right{apex};
  while (first < steps.size() && lies_on(*steps[first].portal, apex)) ++first;
  for (auto i = static_cast<std::uint32_t>(first); i < steps.size(); ++i) {
    const Portal& portal = *steps[i].portal;
    if (cross(right.at - apex, portal.a - apex) <= 0) {
      if (cross(left.at - apex, portal.a - apex) < -kStraightOn) return left;
      right = {portal.a, i, portal.a_is_corner};
    }
    if (cross(left.at - apex, portal.b - apex) >= 0) {
      if (cross(right.at - apex, portal.b - apex) > kStraightOn) return right;
      left = {portal.b, i, portal.b_is_corner};
    }
  }
  const bool past_left = cross(left.at - apex, end - apex) < -kStraightOn;
  const bool past_right = cross(right.at - apex, end - apex) > kStraightOn;
  if (past_left && past_right) return norm(left.at - end) < norm(right.at - end) ? left : right;
  if (past_left) return left;
  return past_right ? std::optional(right) : std::nullopt;
}

void append_turns(Point from, std::span<const Step> steps, std::size_t first, Point to,
                  std::vector<Turn>& turns) {
  while (const std::optional<Turn> next = next_turn(from, steps, first, to)) {
    from = next->at;
    first = next->step + 1;
    if (dot(from - to, from - to) > kAtThePortal * kAtThePortal) turns.push_back(*next);
  }
}

/// The first step from `first` on at which the cost changes; the number of steps if there is none.
std::size_t next_change(std::span<const Step> steps, std::size_t first, float cost) {
  while (first < steps.size() && steps[first].cost == cost) ++first;
  return first;
}

}  // namespace

void pull_string(const NavMesh& mesh, Corridor& corridor, std::vector<Turn>& turns) {
  const std::span<Step> steps = corridor.steps;
  const auto point_at = [&](std::size_t step) {
    return step < steps.size() ? nearest_between(steps[step].portal->a, steps[step].portal->b, steps[step].at)
                               : corridor.end.at;
  };
  for (int pass_number = 0; pass_number <= kRelaxations; ++pass_number) {
    turns.clear();
    Point from = corridor.start.at;
    float cost = mesh.polygon(corridor.start.polygon).cost;
    std::size_t first = 0;
    for (std::size_t change = next_change(steps, 0, cost); change < steps.size();) {
      Step& step = steps[change];
      const std::size_t later = next_change(steps, change + 1, step.cost);
      const std::size_t settled = turns.size();
      append_turns(from, steps.first(change), first, point_at(change), turns);
      if (pass_number < kRelaxations) {
        const std::optional<Turn> after =
            next_turn(point_at(change), steps.first(later), change + 1, point_at(later));
        step.at = best_crossing(*step.portal, turns.size() > settled ? turns.back().at : from, cost,
                                after ? after->at : point_at(later), step.cost);
      }
      from = point_at(change);
      turns.push_back({from, static_cast<std::uint32_t>(change), false, true});
      cost = step.cost;
      first = change + 1;
      change = later;
    }
    append_turns(from, steps, first, corridor.end.at, turns);
    if (first == 0) return;
  }
}

}  // namespace maniple::nav
