#include "level/smooth_path.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "level/ray.hpp"
#include "level/standing.hpp"

namespace maniple::nav {
namespace {

constexpr float kBerth = 0.25F;         // m given to a corner, where there is twice as much room
constexpr float kOffTheVertex = 0.01F;  // m
constexpr std::size_t kLookPast = 2;    // hidden corners beyond which a shortcut is still sought
constexpr float kInTheOpen = 0.5F;      // m from any edge
constexpr int kViewHalvings = 6;
constexpr std::uint32_t kRayWork = 6;
constexpr double kRounding = 1.0001;  // of a cost

/// The cost of walking from `from` through some corners. Where all costs are 1, no check is needed: 0.
double cost_through(const NavMesh& mesh, Vec3 from, std::span<const Vec3> corners) {
  double cost = 0;
  for (const Vec3 corner : mesh.has_costs ? corners : corners.first(0))
    cost += walk_cost(mesh, std::exchange(from, corner), corner);
  return cost;
}

/// Whether moving a corner adds no more than an allowance to the cost of its two legs.
bool affordable(const NavMesh& mesh, Vec3 before, Vec3 corner, Vec3 moved, Vec3 after, double allowance) {
  return cost_through(mesh, before, std::array{moved, after}) <=
         kRounding * cost_through(mesh, before, std::array{corner, after}) + allowance;
}

Vec2 outward_at(Vec3 before, Vec3 corner, Vec3 after) {
  const Vec2 in = direction(between(before, corner));
  const Vec2 out = direction(between(corner, after));
  return right_of(direction(in + out)) * (cross(in, out) > 0 ? -1.0F : 1.0F);
}

/// A taut leg grazes its walls, and rounding decides whether it is clear. The last of `points` is the goal.
void step_off_vertices(const NavMesh& mesh, Vec3 from, std::span<Vec3> points) {
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec3 moved = points[i] + outward_at(from, points[i], points[i + 1]) * kOffTheVertex;
    from = points[i];
    if (spot_at(mesh, moved).found == Answer::yes) points[i] = moved;
  }
}

Vec3 give_berth(const NavMesh& mesh, Vec3 before, Vec3 corner, Vec3 after) {
  const Vec2 outward = outward_at(before, corner, after);
  return corner + outward * (trace(mesh, corner, corner + outward * (2 * kBerth)).fraction * kBerth);
}

/// The furthest point from `corner` towards `end` that is in view of `eye`, less a berth.
Vec3 slide_in_view(const NavMesh& mesh, Vec3 eye, Vec3 corner, Vec3 end) {
  const auto at = [&](float share) {
    const Vec3 point = lerp(corner, end, share);
    return raised(flat(point), trace(mesh, corner, point).height);
  };
  float seen = 0;
  for (int halving = 1; halving <= kViewHalvings; ++halving) {
    const float further = seen + 1 / static_cast<float>(1 << halving);
    if (trace(mesh, eye, at(further)).clear == Answer::yes) seen = further;
  }
  const float spared = seen - 2 * kBerth / std::max(distance(corner, end), kBerth);
  return spared > 0 && trace(mesh, eye, at(spared)).clear == Answer::yes ? at(spared) : corner;
}

/// A corner in the open is one of a tile, kept because a wall hides the next corner. It is drawn in to that
/// wall.
std::uint32_t draw_in(const NavMesh& mesh, Vec3 from, Vec3 to, std::vector<Vec3>& corners) {
  std::uint32_t rays = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (ground(mesh, corners[i]).open < kInTheOpen) continue;
    const Vec3 before = i == 0 ? from : corners[i - 1];
    const Vec3 after = i + 1 < corners.size() ? corners[i + 1] : to;
    const Vec3 drawn = slide_in_view(mesh, after, slide_in_view(mesh, before, corners[i], after), before);
    if (affordable(mesh, before, corners[i], drawn, after, 0)) corners[i] = drawn;
    rays += 4 * (kViewHalvings + 1);
  }
  return rays;
}

/// A leg may still clip a wall that it runs along, by a few millimetres. Its ends are nudged until it does
/// not.
std::uint32_t mend_legs(const NavMesh& mesh, Vec3 from, Vec3 to, std::vector<Vec3>& corners) {
  constexpr std::array<Vec2, 8> kNudges = {
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
  std::uint32_t rays = 0;
  const auto clear = [&](Vec3 a, Vec3 b) {
    ++rays;
    return trace(mesh, a, b).fraction == 1;
  };
  bool reached = corners.empty() || clear(from, corners.front());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 corner = corners[i];
    const Vec3 after = i + 1 < corners.size() ? corners[i + 1] : to;
    bool leads_on = clear(corner, after);
    for (const Vec2 nudge : kNudges) {
      if (reached && leads_on) break;
      const Vec3 moved = corner + nudge * (2 * kOffTheVertex);
      if (!clear(from, moved)) continue;
      corners[i] = moved;
      reached = true;
      leads_on = clear(moved, after);
    }
    from = corners[i];
    reached = leads_on;
  }
  return rays;
}

}  // namespace

std::uint32_t smooth_path(const NavMesh& mesh, Vec3 from, Vec3 to, std::vector<Vec3>& corners) {
  std::uint32_t rays = 0;
  const auto sees = [&](Vec3 a, Vec3 b) {
    ++rays;
    return trace(mesh, a, b).clear == Answer::yes;
  };
  const std::size_t count = corners.size();
  corners.push_back(to);

  step_off_vertices(mesh, from, corners);
  Vec3 taut = from;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 before = i == 0 ? from : corners[i - 1];
    const Vec3 wide = give_berth(mesh, taut, corners[i], corners[i + 1]);
    taut = corners[i];
    // The berth must not swing either leg into another wall.
    if (sees(wide, before) && sees(wide, corners[i + 1]) &&
        affordable(mesh, before, corners[i], wide, corners[i + 1], 2 * kBerth))
      corners[i] = wide;
    ++rays;
  }

  std::size_t kept = 0;
  Vec3 here = from;
  for (std::size_t next = 0; next < count;) {
    const std::span ahead = std::span(corners).subspan(next);
    const std::size_t first = next;
    for (std::size_t beyond = next + 1; beyond <= std::min(next + 1 + kLookPast, count); ++beyond) {
      const std::span skipped = ahead.first(beyond - first + 1);
      if (sees(here, corners[beyond]) &&
          cost_through(mesh, here, skipped.last(1)) <= kRounding * cost_through(mesh, here, skipped))
        next = beyond;
    }
    if (next == count) break;
    here = corners[kept++] = corners[next++];
  }
  corners.resize(kept);
  rays += draw_in(mesh, from, to, corners);
  return (rays + mend_legs(mesh, from, to, corners)) * kRayWork;
}

}  // namespace maniple::nav
