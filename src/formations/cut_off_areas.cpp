#include "formations/cut_off_areas.hpp"

#include <array>

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr float kPassingMargin = 0.2F;  // unit radii to spare, to pass between the subject and a wall
constexpr float kMaxDepth = 5;          // unit radii beyond the subject; deeper floor counts as a way in

}  // namespace

Vec2 CutOffAreas::direction_of(int bearing) {
  static constexpr std::array kDirections = [] {
    std::array<Vec2, kBearings> all;
    for (int i = 0; i < kBearings; ++i) all[i] = rotation(2 * kPi * static_cast<float>(i) / kBearings - kPi);
    return all;
  }();
  return kDirections[bearing];
}

// The circle round the subject is cut wherever a wall is too near for a unit to pass. An arc between two cuts
// is a dead end if the floor soon ends on every bearing of the arc.
CutOffAreas::CutOffAreas(const Formation& formation, const Surface& surface, Vec3 origin, NavQuery& nav) {
  const float radius = formation.widest.radius;
  const float clearance = formation.subject_radius + (1 + kPassingMargin) * radius;
  min_depth_ = clearance + radius / 2;
  max_depth_ = clearance + kMaxDepth * radius;
  if (surface.ground(origin).open > max_depth_) return;
  std::bitset<kBearings> is_open;
  for (int bearing = 0; bearing < kBearings; ++bearing) {
    const Vec3 end = origin + direction_of(bearing) * max_depth_;
    const Trace walk = nav.trace(surface, origin, end);
    is_open[bearing] = walk.clear == Answer::unknown || walk.fraction >= 1;
    is_cut_[bearing] =
        !is_open[bearing] && distance_xz(formation.centre, lerp(origin, end, walk.fraction)) < clearance;
  }
  if (is_open.none()) return;
  for (int cut = 0; cut < kBearings; ++cut) {
    if (!is_cut_[cut]) continue;
    std::bitset<kBearings> arc;
    int next = (cut + 1) % kBearings;
    for (; !is_cut_[next]; next = (next + 1) % kBearings) arc.set(next);
    if (arc.any() && (arc & is_open).none()) is_dead_end_ |= arc.set(cut).set(next);
  }
}

int CutOffAreas::bearing_of(Vec2 offset) {
  int nearest = 0;
  for (int bearing = 1; bearing < kBearings; ++bearing) {
    if (dot(direction_of(bearing), offset) > dot(direction_of(nearest), offset)) nearest = bearing;
  }
  return nearest;
}

bool CutOffAreas::contains(Vec2 offset) const {
  return is_dead_end_.any() && length(offset) <= max_depth_ && is_dead_end_[bearing_of(offset)];
}

bool CutOffAreas::may_contain(Vec2 offset) const {
  return contains(offset) || (is_cut_.any() && length(offset) < min_depth_ && is_cut_[bearing_of(offset)]);
}

}  // namespace maniple
