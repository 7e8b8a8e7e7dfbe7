// Points sorted by the cell that they are in, so that neighbours lie in a few runs of consecutive places.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/vec.hpp"

namespace maniple {

/// Rows of cells are laid end to end and wrapped into a table that grows with the number of points, not with
/// the ground that they cover. A run may so hold distant points too, but no point is in two runs of one
/// search.
class Grid {
 public:
  /// No search may reach further than this many cells from its centre.
  static constexpr int kFurthest = 14;

  void sort(std::span<const Vec3> points, float cell);

  /// The index of the point at each place.
  std::span<const std::uint32_t> order() const { return order_; }
  /// The place of each point.
  std::span<const std::uint32_t> places() const { return places_; }

  /// Calls `action(begin, end)` with runs of places that hold every point in a square.
  template <class Action>
  [[gnu::always_inline]] void for_runs(Vec2 centre, float reach, const Action& action) const {
    const std::uint32_t first_x = column_of(centre.x - reach);
    const std::uint32_t cells = column_of(centre.x + reach) - first_x + 1;
    const std::uint32_t last_z = row_of(centre.z + reach);
    for (std::uint32_t z = row_of(centre.z - reach); z <= last_z; ++z) {
      const std::uint32_t first = (z * width_ + first_x) & mask_;
      if (first + cells <= mask_ + 1) {
        action(starts_[first], starts_[first + cells]);
      } else {
        action(starts_[first], starts_[mask_ + 1]);
        action(0, starts_[(first + cells) & mask_]);
      }
    }
  }

 private:
  // The origin lies far enough out that no search goes below it.
  std::uint32_t column_of(float x) const {
    return static_cast<std::uint32_t>(static_cast<int>((x - origin_.x) * per_metre_));
  }
  std::uint32_t row_of(float z) const {
    return static_cast<std::uint32_t>(static_cast<int>((z - origin_.z) * per_metre_));
  }

  Vec2 origin_;
  float per_metre_ = 1;
  std::uint32_t width_ = 0;
  std::uint32_t mask_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> places_;
};

}  // namespace maniple
