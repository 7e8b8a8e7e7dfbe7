// A bounding volume hierarchy over boxes that seldom change.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/volumes.hpp"

namespace maniple {

class RegionTree {
 public:
  /// Replaces the boxes with `bounds_of(item)` for each of the items.
  template <class Items, class BoundsOf>
  void assign(const Items& items, const BoundsOf& bounds_of) {
    leaves_.clear();
    for (const auto& item : items)
      leaves_.push_back({bounds_of(item), static_cast<std::uint32_t>(leaves_.size())});
    nodes_.clear();
    if (!leaves_.empty()) add_node(0, static_cast<std::uint32_t>(leaves_.size()));
  }

  /// Whether some item's box passes `is_hit` and its index passes `accept`, in no particular order. If a box
  /// passes `is_hit`, so must every box that contains it.
  template <class IsHit, class Accept>
  bool any_of(const IsHit& is_hit, const Accept& accept) const {
    for (std::uint32_t number = 0; number < nodes_.size();) {
      const Node& node = nodes_[number];
      if (!is_hit(node.bounds)) {
        number = node.skip;
        continue;
      }
      if (node.skip == ++number && accept(leaves_[node.first].index)) return true;
    }
    return false;
  }

  template <class IsHit>
  bool any_of(const IsHit& is_hit) const {
    return any_of(is_hit, [](std::uint32_t /*index*/) { return true; });
  }

 private:
  struct Leaf {
    Region bounds;
    std::uint32_t index = 0;
  };

  /// Nodes are in depth-first order, and one without children has one leaf.
  struct Node {
    Region bounds;
    std::uint32_t first = 0;  ///< In `leaves_`.
    std::uint32_t skip = 0;   ///< The next node that is not under this one.
  };

  void add_node(std::uint32_t first, std::uint32_t count);

  std::vector<Leaf> leaves_;
  std::vector<Node> nodes_;
};

}  // namespace maniple
