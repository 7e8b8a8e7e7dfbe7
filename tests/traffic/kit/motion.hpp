// Measures how bodies move, from their positions alone: reversals, overlap and rest.
#pragma once

#include <cstdint>
#include <vector>

#include "base/vec.hpp"
#include "maniple/world.hpp"

namespace maniple::traffic_kit {

/// No body may be added to the world or removed while it is watched.
class MotionMeter {
 public:
  MotionMeter(const World& world, int tick_rate);

  /// Call it after every step.
  void observe();

  std::int64_t reversals() const { return reversals_; }
  float deepest_overlap() const { return deepest_overlap_; }
  /// The tick since which every body has kept to one spot.
  std::uint64_t still_since() const { return still_since_; }

 private:
  void count_reversals();
  void measure_overlap();
  void check_rest();

  const World& world_;
  float least_step_;  ///< m that a step must cover to count towards a reversal.
  std::vector<float> radii_;
  std::vector<Vec3> last_positions_;
  std::vector<Vec2> last_steps_;
  std::vector<Vec3> resting_places_;
  std::vector<std::size_t> by_x_;  ///< Bodies, for sweep and prune.
  std::int64_t reversals_ = 0;
  float deepest_overlap_ = 0;
  std::uint64_t still_since_ = 0;
};

}  // namespace maniple::traffic_kit
