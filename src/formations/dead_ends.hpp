// The dead ends that a subject at a formation's centre plugs, so that no unit can get into them.
#pragma once

#include <bitset>

#include "formations/formation.hpp"
#include "terrain/nav_query.hpp"

namespace maniple {

class DeadEnds {
 public:
  DeadEnds() = default;
  /// `origin` is the nearest place to the centre on the units' surface.
  DeadEnds(const Formation& formation, const Surface& surface, Vec3 origin, NavQuery& nav);

  /// For an offset from that origin.
  bool contains(Vec2 offset) const;

 private:
  static constexpr int kBearings = 48;
  static Vec2 way_of(int bearing);

  std::bitset<kBearings> is_cut_;
  std::bitset<kBearings> is_dead_end_;
  float min_depth_ = 0;  ///< m, within which a place in a cut is in a nook too slim to be seen
  float max_depth_ = 0;  ///< m, beyond which the floor is no part of one
};

}  // namespace maniple
