#include "level/search/corner_offset.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "level/navmesh/query/point_queries.hpp"
#include "level/navmesh/query/raycast.hpp"
#include "terrain/path_finder.hpp"

namespace maniple::nav {
namespace {

constexpr float kMostOffset = 0.25F;    // m, where there is twice as much room
constexpr float kOffsetShare = 0.011F;  // of a path's length, that the offsets should add
constexpr float kMostOffsetShare = 0.014F;
constexpr double kRounding = 0.02;  // m of a leg that may lie on costlier ground
constexpr std::uint32_t kRayWork = 2;

/// m from a turn to the far side of its corridor, as the narrowest of the portals that end there shows it.
float room_at(std::span<const Step> steps, const Turn& turn) {
  const auto ends_there = [&](std::size_t step) {
    return step < steps.size() && (steps[step].portal->a == turn.at || steps[step].portal->b == turn.at);
  };
  std::size_t step = turn.step;
  while (ends_there(step - 1)) --step;
  double least = square(2 * kMostOffset);
  for (; ends_there(step); ++step) {
    const Point across = steps[step].portal->b - steps[step].portal->a;
    least = std::min(least, dot(across, across));
  }
  return std::sqrt(static_cast<float>(least));
}

}  // namespace

void CornerOffsetter::place_corners(const NavMesh& mesh, const Corridor& corridor,
                                    std::span<const Turn> turns, Vec3 from, Vec3 to) {
  corners_.assign(1, {from, from, corridor.start.polygon, mesh.polygon(corridor.start.polygon).cost, {}, 0});
  Point in = (turns.empty() ? corridor.end.at : turns.front().at) - corridor.start.at;
  double walked = norm(in);
  double turned = 0;  // The length that offsets of one metre would add.
  in = normalised(in);
  for (std::size_t i = 0; i < turns.size(); ++i) {
    const Point onward = (i + 1 < turns.size() ? turns[i + 1].at : corridor.end.at) - turns[i].at;
    const double size = norm(onward);
    const Point out = size > 0 ? onward * (1 / size) : in;
    const Step& step = corridor.steps[turns[i].step];
    // A turn is at one end of its portal. That end tells which side the wall is on, however slight the turn.
    const Point aside = right_of(normalised(in + out)) * (turns[i].at == step.portal->a ? -1 : 1);
    const Vec2 outward = turns[i].changes_cost ? Vec2{} : flat(at_height(aside, 0));
    // A leg along the border of two costs keeps to the cheaper side.
    const Point off = turns[i].changes_cost ? right_of(normalised(step.portal->b - step.portal->a)) *
                                                  (step.cost < corners_.back().cost ? 1 : -1)
                                            : aside;
    const Vec3 close = at_height(turns[i].at + off * kMinCornerOffset, 0);
    corners_.push_back({close, close, step.polygon, step.cost, outward, kNone, turns[i].step + 1});
    walked += size;
    turned += norm(in - out);
    in = out;
  }
  corners_.push_back({.close = to, .at = to, .next_step = static_cast<std::uint32_t>(corridor.steps.size())});
  widen(corridor.steps, turns, static_cast<float>(walked), static_cast<float>(turned));
}

void CornerOffsetter::widen(std::span<const Step> steps, std::span<const Turn> turns, float length,
                            float turned) {
  // An offset adds more than its share where a leg is short, so the length is measured again.
  for (float offset = std::min(kMostOffset, kOffsetShare * length / std::max(turned, 1e-3F));; offset /= 2) {
    float widened = 0;
    for (std::size_t i = 0; i < turns.size(); ++i) {
      PathCorner& corner = corners_[i + 1];
      corner.at =
          corner.close +
          corner.outward * std::max(std::min(offset, room_at(steps, turns[i]) / 2) - kMinCornerOffset, 0.0F);
      widened += distance_xz(corners_[i].at, corner.at);
    }
    widened += distance_xz(corners_[turns.size()].at, corners_.back().at);
    if (offset <= kMinCornerOffset || widened <= (1 + kMostOffsetShare) * length) return;
  }
}

/// A taut leg may touch a wall's corner on its other side without turning there. Once the leg's ends are
/// offset it cuts that corner, so the corner is added to the path.
bool CornerOffsetter::round_grazed_corner(std::span<const Step> steps, std::size_t leg) {
  const Point from = point_of(corners_[leg].at);
  const Point heading = normalised(point_of(corners_[leg + 1].at) - from);
  const double size = distance_xz(corners_[leg].at, corners_[leg + 1].at);
  std::optional<PathCorner> grazed;
  double deepest = 0;
  for (std::uint32_t number = corners_[leg].next_step; number < corners_[leg + 1].next_step; ++number) {
    const Step& step = steps[number];
    for (const double side : {1.0, -1.0}) {
      const Point end = side > 0 ? step.portal->a : step.portal->b;
      const double depth = -side * cross(heading, end - from);
      const double along = dot(heading, end - from);
      if (depth <= deepest || depth > 4 * kMinCornerOffset || along < 2 * kMinCornerOffset ||
          along > size - 2 * kMinCornerOffset)
        continue;
      deepest = depth;
      const Vec3 close = at_height(end - right_of(heading) * (side * kMinCornerOffset), 0);
      grazed = {close, close, step.polygon, step.cost, {}, kNone, number + 1};
    }
  }
  if (grazed) corners_.insert(corners_.begin() + static_cast<std::ptrdiff_t>(leg) + 1, *grazed);
  return grazed.has_value();
}

/// Most legs pass through the corridor's own portals, which is far quicker to test than a raycast.
bool CornerOffsetter::keeps_to_corridor(const NavMesh& mesh, const Corridor& corridor, std::size_t leg) {
  const Point from = point_of(corners_[leg].at);
  const Point to = point_of(corners_[leg + 1].at);
  std::uint32_t passed = corners_[leg].passed;
  if (passed == kNone || mesh.has_costs) return false;
  for (; passed < corridor.steps.size(); ++passed) {
    const Portal& portal = *corridor.steps[passed].portal;
    if (cross(portal.b - portal.a, to - portal.a) <= 0 || cross(to - from, portal.a - from) <= 0 ||
        cross(to - from, portal.b - from) >= 0)
      break;
  }
  const PolygonRef polygon = passed > 0 ? corridor.steps[passed - 1].polygon : corridor.start.polygon;
  if (!encloses(mesh.outline(polygon), to)) return false;
  ++work_;
  corners_[leg + 1].polygon = polygon;
  corners_[leg + 1].passed = passed;
  return true;
}

/// Whether the leg from a corner to the next is clear, and no costlier for its offsets.
bool CornerOffsetter::is_leg_clear(const NavMesh& mesh, std::size_t leg) {
  const PathCorner& from = corners_[leg];
  PathCorner& to = corners_[leg + 1];
  work_ += kRayWork;
  const Ray ray = cast(mesh, from.polygon, point_of(from.at), point_of(to.at));
  if (ray.fraction < 1) return false;
  to.polygon = ray.last;
  to.passed = kNone;
  const bool is_moved = from.at != from.close || to.at != to.close;
  return !mesh.has_costs || !is_moved ||
         (ray.cost - from.cost) * distance_xz(from.at, to.at) <=
             kRounding * std::max(ray.highest_cost, from.cost);
}

/// Far from the origin, rounding may leave even a leg with no offset clipping a wall that it runs along. One
/// end is then moved until the leg is clear.
void CornerOffsetter::nudge(const NavMesh& mesh, std::size_t leg) {
  constexpr std::array<Vec2, 8> kNudges = {
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
  for (const std::size_t moved : {leg + 1, leg}) {
    if (moved == 0 || moved + 1 == corners_.size()) continue;
    const PathCorner was = corners_[moved];
    for (const Vec2 dir : kNudges) {
      corners_[moved].at = corners_[moved].close = was.at + dir * (2 * kMinCornerOffset);
      if (is_leg_clear(mesh, moved - 1) && (moved > leg || is_leg_clear(mesh, leg))) return;
    }
    corners_[moved] = was;
  }
}

std::uint32_t CornerOffsetter::offset_corners(const NavMesh& mesh, const Corridor& corridor,
                                              std::span<const Turn> turns, Vec3 from, Vec3 to,
                                              std::vector<Vec3>& corners) {
  corners.clear();
  if (turns.empty()) return 0;
  place_corners(mesh, corridor, turns, from, to);
  const auto undo_offset = [](PathCorner& corner) {
    return std::exchange(corner.at, corner.close) != corner.close;
  };
  for (std::size_t leg = 0; leg + 1 < corners_.size();) {
    if (keeps_to_corridor(mesh, corridor, leg)) {
      ++leg;
    } else if (is_leg_clear(mesh, leg)) {
      PathCorner& reached = corners_[++leg];
      for (std::uint32_t passed = reached.next_step; passed > corners_[leg - 1].next_step; --passed) {
        if (corridor.steps[passed - 1].polygon == reached.polygon) reached.passed = passed;
      }
    } else if (undo_offset(corners_[leg + 1])) {
      continue;
    } else if (undo_offset(corners_[leg])) {
      --leg;
    } else if (!round_grazed_corner(corridor.steps, leg)) {
      nudge(mesh, leg++);
    }
  }
  for (const PathCorner& corner : std::span(corners_).subspan(1, corners_.size() - 2))
    corners.push_back(with_y(flat(corner.at), height_on(mesh, corner.polygon, point_of(corner.at))));
  return std::exchange(work_, 0);
}

}  // namespace maniple::nav
