#include "geometry/region_tree.hpp"

#include <algorithm>

namespace maniple {

// Splits at the median, along the longer side in the ground plane.
void RegionTree::add_node(std::uint32_t first, std::uint32_t count) {
  const std::span<Leaf> own = std::span(leaves_).subspan(first, count);
  Region bounds = own.front().bounds;
  for (const Leaf& leaf : own) bounds = merged(bounds, leaf.bounds);
  const std::size_t number = nodes_.size();
  nodes_.push_back({bounds, first});
  if (count > 1) {
    const auto axis = bounds.max.x - bounds.min.x > bounds.max.z - bounds.min.z ? &Vec3::x : &Vec3::z;
    std::ranges::nth_element(own, own.begin() + count / 2, {},
                             [&](const Leaf& leaf) { return leaf.bounds.min.*axis + leaf.bounds.max.*axis; });
    add_node(first, count / 2);
    add_node(first + count / 2, count - count / 2);
  }
  nodes_[number].skip = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace maniple
