// The dead ends that a subject at a formation's centre plugs, so that no unit can get into them.
#pragma once

#include <bitset>

#include "formations/formation.hpp"

namespace maniple {

class Nooks {
 public:
  Nooks() = default;
  /// `origin` is the nearest place to the centre on the units' surface.
  Nooks(const Formation& formation, const Surface& surface, Vec3 origin, Surveyor& surveyor);

  /// For an offset from that origin.
  bool contain(Vec2 offset) const;

 private:
  static constexpr int kBearings = 48;
  static Vec2 way_of(int bearing);

  std::bitset<kBearings> is_cut_;
  std::bitset<kBearings> is_nook_;
  float shallows_ = 0;  ///< m, within which a place in a cut is in a nook too slim to be seen
  float depth_ = 0;     ///< m, beyond which the floor is no part of one
};

}  // namespace maniple
