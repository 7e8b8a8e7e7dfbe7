// Finds the chargers near a point, for units that roam.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "geometry/r_tree.hpp"
#include "registry/places.hpp"

namespace maniple {

/// Not part of the state.
class ChargerIndex {
 public:
  /// Call when chargers may have been added or removed.
  void invalidate() { is_checked_ = false; }

  /// The chargers' rows, by their places.
  const RTree& tree(std::span<const Marker> chargers) {
    if (std::exchange(is_checked_, true) || std::ranges::equal(places_, chargers, {}, {}, &Marker::at))
      return tree_;
    places_.clear();
    tree_.clear();
    for (const Marker& charger : chargers) {
      tree_.add(static_cast<std::uint32_t>(places_.size()), {charger.at, charger.at});
      places_.push_back(charger.at);
    }
    tree_.build();
    return tree_;
  }

 private:
  bool is_checked_ = false;
  std::vector<Vec3> places_;  ///< Those that the tree was built of.
  RTree tree_;
};

}  // namespace maniple
