#include "formations/dead_ends.hpp"

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr float kToPass = 0.2F;  // radii of a unit, that it needs to spare between the subject and a wall
constexpr float kDeepest = 5;    // radii beyond the subject; what goes further is taken for a way in

}  // namespace

Vec2 DeadEnds::way_of(int bearing) {
  return rotation(2 * kPi * static_cast<float>(bearing) / kBearings - kPi);
}

// Where a wall is too near for a unit to pass, the circle round the subject is cut. An arc between two cuts
// is a nook if the floor soon ends all along it.
DeadEnds::DeadEnds(const Formation& formation, const Surface& surface, Vec3 origin, NavQuery& nav) {
  const float radius = formation.widest.radius;
  const float berth = formation.subject_radius + (1 + kToPass) * radius;
  min_depth_ = berth + radius / 2;
  max_depth_ = berth + kDeepest * radius;
  std::bitset<kBearings> leads_on;
  for (int bearing = 0; bearing < kBearings; ++bearing) {
    const Vec3 end = origin + way_of(bearing) * max_depth_;
    const Trace walk = nav.trace(surface, origin, end);
    leads_on[bearing] = walk.clear == Answer::unknown || walk.fraction >= 1;
    is_cut_[bearing] =
        !leads_on[bearing] && distance(formation.centre, lerp(origin, end, walk.fraction)) < berth;
  }
  if (leads_on.none()) return;
  for (int cut = 0; cut < kBearings; ++cut) {
    if (!is_cut_[cut]) continue;
    std::bitset<kBearings> arc;
    int next = (cut + 1) % kBearings;
    for (; !is_cut_[next]; next = (next + 1) % kBearings) arc.set(next);
    if (arc.any() && (arc & leads_on).none()) is_dead_end_ |= arc.set(cut).set(next);
  }
}

bool DeadEnds::contains(Vec2 offset) const {
  if (is_cut_.none() || length(offset) > max_depth_) return false;
  int nearest = 0;
  for (int bearing = 1; bearing < kBearings; ++bearing) {
    if (dot(way_of(bearing), offset) > dot(way_of(nearest), offset)) nearest = bearing;
  }
  return is_dead_end_[nearest] || (is_cut_[nearest] && length(offset) < min_depth_);
}

}  // namespace maniple
