#include "level/search/berth.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "level/ray.hpp"
#include "level/standing.hpp"

namespace maniple::nav {
namespace {

constexpr float kWidestBerth = 0.25F;  // m, where there is twice as much room
constexpr float kClosest = 0.01F;      // m
constexpr float kBerthShare = 0.012F;  // of a path's length, that its berths may add
constexpr double kRounding = 0.02;     // m of a leg that may lie on dearer ground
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

void Berth::choose(const NavMesh& mesh, const Corridor& corridor, std::span<const Turn> turns, Vec3 from, Vec3 to) {
  choices_.assign(1, {from, from, corridor.start.polygon, mesh.polygon(corridor.start.polygon).cost});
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
    const Vec3 close = at_height(turns[i].at, turns[i].height) + outward * kClosest;
    choices_.push_back({close, close, step.polygon, step.cost, outward});
    walked += size;
    turned += norm(in - out);
    in = out;
  }
  choices_.push_back({to, to});

  const auto berth = static_cast<float>(kBerthShare * walked / std::max(turned, 1e-3));
  for (std::size_t i = 0; i < turns.size() && berth > kClosest; ++i) {
    Choice& choice = choices_[i + 1];
    choice.at = choice.close + choice.outward * std::max(std::min(berth, room_at(corridor.steps, turns[i]) / 2) - kClosest, 0.0F);
  }
}

/// Whether the leg from a choice to the next is clear, and no dearer for its berths.
bool Berth::walks(const NavMesh& mesh, std::size_t leg) {
  const Choice& from = choices_[leg];
  Choice& to = choices_[leg + 1];
  work_ += kRayWork;
  const Ray ray = cast(mesh, from.polygon, point_of(from.at), point_of(to.at));
  if (ray.fraction < 1) return false;
  to.polygon = ray.last;
  const bool is_moved = from.at != from.close || to.at != to.close;
  return !mesh.has_costs || !is_moved ||
         (ray.cost - from.cost) * distance(from.at, to.at) <= kRounding * std::max(ray.dearest, from.cost);
}

/// Far from the origin, rounding may leave even a close leg clipping a wall that it runs along. One of its ends is
/// then moved until it does not.
void Berth::nudge(const NavMesh& mesh, std::size_t leg) {
  constexpr std::array<Vec2, 8> kNudges = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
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

std::uint32_t Berth::give(const NavMesh& mesh, const Corridor& corridor, std::span<const Turn> turns, Vec3 from,
                          Vec3 to, std::vector<Vec3>& corners) {
  corners.clear();
  if (turns.empty()) return 0;
  choose(mesh, corridor, turns, from, to);
  const auto draw_in = [](Choice& choice) { return std::exchange(choice.at, choice.close) != choice.close; };
  for (std::size_t leg = 0; leg <= turns.size();) {
    if (walks(mesh, leg)) {
      ++leg;
    } else if (draw_in(choices_[leg + 1])) {
      continue;
    } else if (draw_in(choices_[leg])) {
      --leg;
    } else {
      nudge(mesh, leg++);
    }
  }
  for (const Choice& choice : std::span(choices_).subspan(1, turns.size()))
    corners.push_back(raised(flat(choice.at), height_on(mesh, choice.polygon, point_of(choice.at))));
  return std::exchange(work_, 0);
}

}  // namespace maniple::nav
