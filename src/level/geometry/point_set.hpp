// A set of points that never changes: a hash table with linear probing.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "level/geometry/outline.hpp"

namespace maniple::nav {

class PointSet {
 public:
  PointSet() = default;
  /// A point may be given more than once.
  explicit PointSet(std::span<const Point> points)
      : slots_(points.empty() ? 0 : std::bit_ceil(2 * points.size())) {
    for (const Point point : points) {
      std::uint32_t& slot = slots_[slot_of(point)];
      if (slot != 0) continue;
      points_.push_back(point);
      slot = static_cast<std::uint32_t>(points_.size());
    }
    points_.shrink_to_fit();
  }

  bool contains(Point point) const { return !slots_.empty() && slots_[slot_of(point)] != 0; }

 private:
  /// The point's slot, or the empty one that it would take.
  std::size_t slot_of(Point point) const {
    // Adding zero gives both zeros the same bits. A float's, since a double's low bits are often all zero.
    const auto bits = [](double value) {
      return std::uint64_t{std::bit_cast<std::uint32_t>(static_cast<float>(value) + 0.0F)};
    };
    const std::uint64_t mixed = (bits(point.x) * 0x9E3779B97F4A7C15U + bits(point.z)) * 0xD6E8FEB86659FD93U;
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = static_cast<std::size_t>(mixed >> 40U) & mask;
    while (slots_[slot] != 0 && points_[slots_[slot] - 1] != point) slot = (slot + 1) & mask;
    return slot;
  }

  std::vector<Point> points_;
  std::vector<std::uint32_t> slots_;  ///< An index in `points_` plus 1, or 0 if the slot is empty.
};

}  // namespace maniple::nav
