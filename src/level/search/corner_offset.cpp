#include "level/search/corner_offset.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "level/navmesh/query/point_queries.hpp"
#include "level/navmesh/query/raycast.hpp"

namespace maniple::nav {
namespace {

constexpr float kWidestBerth = 0.25F;  // m, where there is twice as much room
constexpr float kClosest = 0.01F;      // m
constexpr float kBerthShare = 0.011F;  // of a path's length, that its berths should add
constexpr float kMostBerthShare = 0.014F;
constexpr double kRounding = 0.02;  // m of a leg that may lie on dearer ground
constexpr std::uint32_t kRayWork = 2;

/// m from a turn to the far side of its corridor, as the narrowest of the portals that end there shows it.
float room_at(std::span<const Step> steps, const Turn& turn) {
  const auto ends_there = [&](std::size_t step) {
    return step < steps.size() && (steps[step].portal->a == turn.at || steps[step].portal->b == turn.at);
  };
  std::size_t step = turn.step;
  while (ends_there(step - 1)) --step;
  double least = square(2 * kWidestBerth);
  for (; ends_there(step); ++step) {
    const Point across = steps[step].portal->b - steps[step].portal->a;
    least = std::min(least, inner(across, across));
  }
  return std::sqrt(static_cast<float>(least));
}

}  // namespace

void Berth::choose(const NavMesh& mesh, const Corridor& corridor, std::span<const Turn> turns, Vec3 from,
                   Vec3 to) {
  choices_.assign(1, {from, from, corridor.start.polygon, mesh.polygon(corridor.start.polygon).cost, {}, 0});
  Point in = (turns.empty() ? corridor.end.at : turns.front().at) - corridor.start.at;
  double walked = norm(in);
  double turned = 0;  // What a berth of one metre would add.
  in = unit(in);
  for (std::size_t i = 0; i < turns.size(); ++i) {
    const Point onward = (i + 1 < turns.size() ? turns[i + 1].at : corridor.end.at) - turns[i].at;
    const double size = norm(onward);
    const Point out = size > 0 ? onward * (1 / size) : in;
    const Step& step = corridor.steps[turns[i].step];
    // A turn is at one end of its portal, and that says on which side its wall is, however slight it is.
    const Point aside = rightward(unit(in + out)) * (turns[i].at == step.portal->a ? -1 : 1);
    const Vec2 outward = turns[i].changes_cost ? Vec2{} : flat(at_height(aside, 0));
    // A leg along the border of two costs keeps to the cheaper side.
    const Point off = turns[i].changes_cost ? rightward(unit(step.portal->b - step.portal->a)) *
                                                  (step.cost < choices_.back().cost ? 1 : -1)
                                            : aside;
    const Vec3 close = at_height(turns[i].at + off * kClosest, 0);
    choices_.push_back({close, close, step.polygon, step.cost, outward, kNone, turns[i].step + 1});
    walked += size;
    turned += norm(in - out);
    in = out;
  }
  choices_.push_back({.close = to, .at = to, .next_step = static_cast<std::uint32_t>(corridor.steps.size())});
  widen(corridor.steps, turns, static_cast<float>(walked), static_cast<float>(turned));
}

void Berth::widen(std::span<const Step> steps, std::span<const Turn> turns, float length, float turned) {
  // A berth adds more than its share where a leg is short, so the length is measured again.
  for (float berth = std::min(kWidestBerth, kBerthShare * length / std::max(turned, 1e-3F));; berth /= 2) {
    float widened = 0;
    for (std::size_t i = 0; i < turns.size(); ++i) {
      Choice& choice = choices_[i + 1];
      choice.at = choice.close +
                  choice.outward * std::max(std::min(berth, room_at(steps, turns[i]) / 2) - kClosest, 0.0F);
      widened += distance(choices_[i].at, choice.at);
    }
    widened += distance(choices_[turns.size()].at, choices_.back().at);
    if (berth <= kClosest || widened <= (1 + kMostBerthShare) * length) return;
  }
}

/// A taut leg may touch a corner on its other side without turning there. Once its ends are off their walls
/// it cuts that corner, which then becomes one of the path's.
bool Berth::round_grazed_corner(std::span<const Step> steps, std::size_t leg) {
  const Point from = point_of(choices_[leg].at);
  const Point heading = unit(point_of(choices_[leg + 1].at) - from);
  const double size = distance(choices_[leg].at, choices_[leg + 1].at);
  std::optional<Choice> grazed;
  double deepest = 0;
  for (std::uint32_t number = choices_[leg].next_step; number < choices_[leg + 1].next_step; ++number) {
    const Step& step = steps[number];
    for (const double side : {1.0, -1.0}) {
      const Point end = side > 0 ? step.portal->a : step.portal->b;
      const double depth = -side * turn(heading, end - from);
      const double along = inner(heading, end - from);
      if (depth <= deepest || depth > 4 * kClosest || along < 2 * kClosest || along > size - 2 * kClosest)
        continue;
      deepest = depth;
      const Vec3 close = at_height(end - rightward(heading) * (side * kClosest), 0);
      grazed = {close, close, step.polygon, step.cost, {}, kNone, number + 1};
    }
  }
  if (grazed) choices_.insert(choices_.begin() + static_cast<std::ptrdiff_t>(leg) + 1, *grazed);
  return grazed.has_value();
}

/// Most legs go through the corridor's own portals, which is far quicker to tell than whether they are clear.
bool Berth::keeps_to_corridor(const NavMesh& mesh, const Corridor& corridor, std::size_t leg) {
  const Point from = point_of(choices_[leg].at);
  const Point to = point_of(choices_[leg + 1].at);
  std::uint32_t passed = choices_[leg].passed;
  if (passed == kNone || mesh.has_costs) return false;
  for (; passed < corridor.steps.size(); ++passed) {
    const Portal& portal = *corridor.steps[passed].portal;
    if (turn(portal.b - portal.a, to - portal.a) <= 0 || turn(to - from, portal.a - from) <= 0 ||
        turn(to - from, portal.b - from) >= 0)
      break;
  }
  const PolygonRef polygon = passed > 0 ? corridor.steps[passed - 1].polygon : corridor.start.polygon;
  if (!encloses(mesh.outline(polygon), to)) return false;
  ++work_;
  choices_[leg + 1].polygon = polygon;
  choices_[leg + 1].passed = passed;
  return true;
}

/// Whether the leg from a choice to the next is clear, and no dearer for its berths.
bool Berth::walks(const NavMesh& mesh, std::size_t leg) {
  const Choice& from = choices_[leg];
  Choice& to = choices_[leg + 1];
  work_ += kRayWork;
  const Ray ray = cast(mesh, from.polygon, point_of(from.at), point_of(to.at));
  if (ray.fraction < 1) return false;
  to.polygon = ray.last;
  to.passed = kNone;
  const bool is_moved = from.at != from.close || to.at != to.close;
  return !mesh.has_costs || !is_moved ||
         (ray.cost - from.cost) * distance(from.at, to.at) <= kRounding * std::max(ray.dearest, from.cost);
}

/// Far from the origin, rounding may leave even a close leg clipping a wall that it runs along. One of its
/// ends is then moved until it does not.
void Berth::nudge(const NavMesh& mesh, std::size_t leg) {
  constexpr std::array<Vec2, 8> kNudges = {
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
  for (const std::size_t moved : {leg + 1, leg}) {
    if (moved == 0 || moved + 1 == choices_.size()) continue;
    const Choice was = choices_[moved];
    for (const Vec2 way : kNudges) {
      choices_[moved].at = choices_[moved].close = was.at + way * (2 * kClosest);
      if (walks(mesh, moved - 1) && (moved > leg || walks(mesh, leg))) return;
    }
    choices_[moved] = was;
  }
}

std::uint32_t Berth::give(const NavMesh& mesh, const Corridor& corridor, std::span<const Turn> turns,
                          Vec3 from, Vec3 to, std::vector<Vec3>& corners) {
  corners.clear();
  if (turns.empty()) return 0;
  choose(mesh, corridor, turns, from, to);
  const auto draw_in = [](Choice& choice) { return std::exchange(choice.at, choice.close) != choice.close; };
  for (std::size_t leg = 0; leg + 1 < choices_.size();) {
    if (keeps_to_corridor(mesh, corridor, leg)) {
      ++leg;
    } else if (walks(mesh, leg)) {
      Choice& reached = choices_[++leg];
      for (std::uint32_t passed = reached.next_step; passed > choices_[leg - 1].next_step; --passed) {
        if (corridor.steps[passed - 1].polygon == reached.polygon) reached.passed = passed;
      }
    } else if (draw_in(choices_[leg + 1])) {
      continue;
    } else if (draw_in(choices_[leg])) {
      --leg;
    } else if (!round_grazed_corner(corridor.steps, leg)) {
      nudge(mesh, leg++);
    }
  }
  for (const Choice& choice : std::span(choices_).subspan(1, choices_.size() - 2))
    corners.push_back(raised(flat(choice.at), height_on(mesh, choice.polygon, point_of(choice.at))));
  return std::exchange(work_, 0);
}

}  // namespace maniple::nav
