// Finds the dead ends that no unit can enter, because the subject at the formation's centre blocks the way.
#pragma once

#include <bitset>

#include "formations/formation.hpp"
#include "terrain/nav_query.hpp"

namespace maniple {

class CutOffAreas {
 public:
  CutOffAreas() = default;
  /// `origin` is the nearest place to the centre on the units' surface.
  CutOffAreas(const Formation& formation, const Surface& surface, Vec3 origin, NavQuery& nav);

  /// `offset` is from the origin.
  bool contains(Vec2 offset) const;
  /// This also counts the places between the subject and a wall, where a dead end is too slim to sample.
  bool may_contain(Vec2 offset) const;

 private:
  static constexpr int kBearings = 48;
  static Vec2 direction_of(int bearing);
  static int bearing_of(Vec2 offset);

  std::bitset<kBearings> is_cut_;
  std::bitset<kBearings> is_dead_end_;
  float min_depth_ = 0;  ///< m; a nearer place on a cut bearing is in a dead end too slim to sample
  float max_depth_ = 0;  ///< m; floor further out is never part of a dead end
};

}  // namespace maniple
