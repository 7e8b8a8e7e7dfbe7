#include "level/corridor_search.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "level/ray.hpp"

namespace maniple::nav {
namespace {

constexpr int kHalvings = 12;
constexpr float kInThePortal = 0.004F;  // m

float span(Vec3 a, Vec3 b) { return std::sqrt(length_squared(between(a, b)) + square(a.y - b.y)); }

}  // namespace

Vec3 best_crossing(const Portal& portal, Vec3 from, float cost_before, Vec3 to, float cost_after) {
  const Vec3 a = at_height(portal.a, portal.a_height);
  const Vec3 b = at_height(portal.b, portal.b_height);
  const Vec2 along = between(a, b);
  const Vec2 start = between(a, from);
  const Vec2 end = between(a, to);
  if (cost_before != cost_after) {
    // The way bends as light does, where the two legs pull equally along the portal.
    float share = 0.5F;
    for (int halving = 2; halving <= kHalvings; ++halving) {
      const Vec2 pull =
          direction(start - along * share) * cost_before + direction(end - along * share) * cost_after;
      share += (dot(pull, along) > 0 ? 1 : -1) / static_cast<float>(1 << halving);
    }
    return lerp(a, b, share);
  }
  const float before = std::abs(cross(along, start));
  const float after = std::abs(cross(along, end));
  if (before + after < kTiny) return lerp(a, b, 0.5F);
  const float at = (dot(along, start) * after + dot(along, end) * before) / (before + after);
  return lerp(a, b, std::clamp(at / length_squared(along), 0.0F, 1.0F));
}

View View::towards(Vec3 point, float rate) const {
  if (cross(between(apex, left), between(apex, point)) < 0) return {left, cost + rate * span(apex, left)};
  if (cross(between(apex, right), between(apex, point)) > 0) return {right, cost + rate * span(apex, right)};
  return *this;
}

View View::through(const Portal& portal, float rate) const {
  const Vec3 a = at_height(portal.a, portal.a_height);
  const Vec3 b = at_height(portal.b, portal.b_height);
  View view = *this;
  if (cross(between(apex, left), between(apex, a)) < 0) {
    view = {left, cost + rate * span(apex, left)};
  } else if (cross(between(apex, right), between(apex, b)) > 0) {
    view = {right, cost + rate * span(apex, right)};
  }
  if (length_squared(to_segment(view.apex, a, b)) < square(kInThePortal)) return {view.apex, view.cost};
  if (cross(between(view.apex, view.right), between(view.apex, a)) <= 0) view.right = a;
  if (cross(between(view.apex, view.left), between(view.apex, b)) >= 0) view.left = b;
  return view;
}

float View::cost_to(Vec3 point, float rate) const {
  const View last = towards(point, rate);
  return last.cost + rate * span(last.apex, point);
}

void CorridorSearch::offer(std::uint32_t number, std::uint32_t parent, OnMesh entry, float cost,
                           const View& view, const Portal* portal) {
  const float left = span(entry.at, goal_.at);
  const float estimate = cost + left - (1 - least_cost_) * std::max(left - full_cost_, 0.0F);
  Node& node = nodes_[number];
  if (node.search == search_ && (node.closed || node.estimate <= estimate)) return;
  node = {search_, entry, view, estimate, parent, false, portal};
  frontier_.emplace_back(estimate, number);
  std::ranges::push_heap(frontier_, std::greater{});
}

std::uint32_t CorridorSearch::expand(const NavMesh& mesh, std::uint32_t current) {
  const Node& node = nodes_[current];
  const PolygonRef here = node.entry.polygon;
  const float rate = mesh.polygon(here).cost;
  if (here == goal_.polygon) {
    offer(last_, current, goal_, node.view.cost_to(goal_.at, rate), {}, nullptr);
    if (rate <= least_cost_) return 0;
  }
  std::uint32_t work = 0;
  const Slot& slot = mesh.slots[here.slot];
  for (const Portal& portal : mesh.portals(here)) {
    if (portal.kind != Kind::open) continue;
    const PolygonRef next = mesh.through(here, portal);
    const std::uint32_t number =
        mesh.has_costs
            ? slot.first_portal + static_cast<std::uint32_t>(&portal - slot.seams->portals.items.data())
            : mesh.slots[next.slot].first_polygon + next.index;
    if (is_closed(number)) continue;
    ++work;
    const float next_rate = mesh.has_costs ? mesh.polygon(next).cost : 1;
    // Dear ground is seldom dear all the way to the goal.
    const float onward = std::min(next_rate, std::max({rate, goal_cost_, 1.0F}));
    const View view = node.view.through(portal, rate);
    Vec3 entry = best_crossing(portal, view.apex, rate, goal_.at, onward);
    if (const Vec3 corner = view.towards(entry, rate).apex; corner != view.apex)
      entry = best_crossing(portal, corner, rate, goal_.at, onward);
    const float cost = view.cost_to(entry, rate);
    offer(number, current, {next, entry}, cost, next_rate == rate ? view : View{entry, cost}, &portal);
  }
  const auto start_of = [](const Hop& hop) { return hop.from.polygon; };
  for (const Hop& hop : std::ranges::equal_range(mesh.hops, here, {}, start_of)) {
    ++work;
    const float cost = node.view.cost_to(hop.from.at, rate) + hop.cost * span(hop.from.at, hop.to.at);
    offer(first_hop_ + static_cast<std::uint32_t>(&hop - mesh.hops.data()), current, hop.to, cost,
          {hop.to.at, cost}, nullptr);
  }
  return work;
}

void CorridorSearch::read_back(const NavMesh& mesh, std::uint32_t first, Corridor& corridor) const {
  float walked = 0;
  Vec3 later = goal_.at;
  for (std::uint32_t at = nodes_[last_].parent; at != first; at = nodes_[at].parent) {
    const Node& node = nodes_[at];
    walked += span(node.entry.at, std::exchange(later, node.entry.at));
    if (node.portal != nullptr) {
      corridor.gates.push_back({node.portal, mesh.polygon(node.entry.polygon).cost, node.entry.at});
      continue;
    }
    corridor.gates.clear();
    corridor.hop = &mesh.hops[at - first_hop_];
    corridor.beyond = walked;
    walked += span(node.entry.at, later = corridor.hop->from.at);
  }
  std::ranges::reverse(corridor.gates);
}

bool CorridorSearch::run(const NavMesh& mesh, OnMesh start, OnMesh goal, Corridor& corridor,
                         std::uint32_t& work) {
  corridor.gates.clear();
  corridor.hop = nullptr;
  ++search_;
  goal_ = goal;
  goal_cost_ = mesh.polygon(goal.polygon).cost;
  first_hop_ = mesh.has_costs ? mesh.portal_count : mesh.polygon_count;
  last_ = first_hop_ + static_cast<std::uint32_t>(mesh.hops.size()) + 1;
  least_cost_ = mesh.cheap_areas.empty() ? 1 : mesh.cheap_areas.front().cost;
  full_cost_ = static_cast<float>(distance_to_cheap(mesh, goal.at));
  nodes_.resize(last_ + 1);
  frontier_.clear();

  const std::uint32_t first =
      mesh.has_costs ? last_ - 1 : mesh.slots[start.polygon.slot].first_polygon + start.polygon.index;
  offer(first, first, start, 0, {start.at}, nullptr);
  while (!frontier_.empty()) {
    // The goal wins a tie, and on open ground there are many.
    if (nodes_[last_].search == search_ && nodes_[last_].estimate <= frontier_.front().first) {
      read_back(mesh, first, corridor);
      return true;
    }
    std::ranges::pop_heap(frontier_, std::greater{});
    const std::uint32_t current = frontier_.back().second;
    frontier_.pop_back();
    if (!std::exchange(nodes_[current].closed, true)) work += expand(mesh, current);
  }
  return false;
}

}  // namespace maniple::nav
