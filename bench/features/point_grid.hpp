// Points by their squares, to ask whether any is near another.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "common.hpp"

namespace maniple::bench {

class PointGrid {
 public:
  explicit PointGrid(float reach) : reach_(reach) {}

  void add(Vec3 point) { squares_[key(point, 0, 0)].push_back(point); }

  /// Up to `most` of the points that are within the reach.
  std::vector<Vec3> near(Vec3 point, std::size_t most = 1) const {
    std::vector<Vec3> found;
    for (int i = 0; i < 9; ++i) {
      const auto square = squares_.find(key(point, i / 3 - 1, i % 3 - 1));
      if (square == squares_.end()) continue;
      for (const Vec3 other : square->second) {
        if (apart(point, other) < reach_) found.push_back(other);
        if (found.size() == most) return found;
      }
    }
    return found;
  }

 private:
  std::int64_t key(Vec3 point, int across, int down) const {
    return (std::llround(point.x / reach_) + across) * 1000003 + std::llround(point.z / reach_) + down;
  }

  float reach_;
  std::unordered_map<std::int64_t, std::vector<Vec3>> squares_;
};

}  // namespace maniple::bench
