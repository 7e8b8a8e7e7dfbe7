#include "traffic/kit/motion.hpp"

#include <algorithm>
#include <cmath>

namespace maniple::traffic_kit {
namespace {

constexpr float kReversalSpeed = 0.1F;  // m/s
constexpr float kRestRadius = 0.02F;    // m that a body at rest may drift
constexpr float kSameStorey = 1;        // m of height within which two bodies can overlap

}  // namespace

MotionMeter::MotionMeter(const World& world, int tick_rate)
    : world_(world),
      least_step_(kReversalSpeed / static_cast<float>(tick_rate)),
      last_positions_(world.positions().begin(), world.positions().end()),
      last_steps_(last_positions_.size()),
      resting_places_(last_positions_) {
  for (const Id id : world.ids()) {
    by_x_.push_back(radii_.size());
    radii_.push_back(world.body(id)->profile.radius);
  }
}

void MotionMeter::observe() {
  count_reversals();
  measure_overlap();
  check_rest();
}

void MotionMeter::count_reversals() {
  const std::span<const Vec3> positions = world_.positions();
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Vec2 step = offset_xz(last_positions_[i], positions[i]);
    if (dot(step, last_steps_[i]) < 0 && std::min(length(step), length(last_steps_[i])) > least_step_)
      ++reversals_;
    last_positions_[i] = positions[i];
    last_steps_[i] = step;
  }
}

void MotionMeter::measure_overlap() {
  const std::span<const Vec3> positions = world_.positions();
  const float widest = std::ranges::max(radii_);
  std::ranges::sort(by_x_, {}, [&](std::size_t body) { return positions[body].x; });
  for (auto one = by_x_.begin(); one != by_x_.end(); ++one) {
    const Vec3 at = positions[*one];
    const float reach = at.x + radii_[*one] + widest;
    for (auto other = one + 1; other != by_x_.end() && positions[*other].x < reach; ++other) {
      if (std::abs(positions[*other].y - at.y) > kSameStorey) continue;
      const float overlap = 1 - distance_xz(at, positions[*other]) / (radii_[*one] + radii_[*other]);
      deepest_overlap_ = std::max(deepest_overlap_, overlap);
    }
  }
}

void MotionMeter::check_rest() {
  const auto has_stayed = [](Vec3 now, Vec3 then) { return distance_3d(now, then) <= kRestRadius; };
  if (std::ranges::equal(world_.positions(), resting_places_, has_stayed)) return;
  std::ranges::copy(world_.positions(), resting_places_.begin());
  still_since_ = world_.tick();
}

}  // namespace maniple::traffic_kit
