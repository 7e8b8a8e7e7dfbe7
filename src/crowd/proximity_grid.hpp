// A spatial hash grid. Points are sorted by cell, so neighbours lie in a few runs of consecutive indices.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/vec.hpp"

namespace maniple {

/// Rows of cells are laid end to end and wrapped into a table that grows with the number of points, not with
/// their area. A run may thus hold distant points too, but no point is in two runs of one search. A cell is
/// four times as deep as it is wide, so a typical search has two runs that each about fill a SIMD vector.
class ProximityGrid {
 public:
  /// No search may reach further than this many times the typical reach.
  static constexpr int kMaxReach = 14;

  /// `reach` is the radius of a typical search.
  void sort(std::span<const Vec3> points, float reach);

  /// For each sorted index, the point's original index.
  std::span<const std::uint32_t> order() const { return order_; }
  /// For each point, its sorted index.
  std::span<const std::uint32_t> indices() const { return indices_; }

  /// The runs of sorted indices that cover a square: one for each row of cells, or two where the table wraps.
  class Runs {
   public:
    Runs(const ProximityGrid& grid, Vec2 centre, float reach)
        : starts_(grid.starts_.data()), mask_(grid.mask_), width_(grid.width_) {
      const std::uint32_t first_x = grid.column_of(centre.x - reach);
      const std::uint32_t first_z = grid.row_of(centre.z - reach);
      cells_ = grid.column_of(centre.x + reach) - first_x + 1;
      rows_ = grid.row_of(centre.z + reach) - first_z + 1;
      first_ = (first_z * width_ + first_x) & mask_;
    }

    /// False when there are no more runs. A run may be empty.
    bool next(std::uint32_t& begin, std::uint32_t& end) {
      if (wrapped_ != 0) [[unlikely]] {
        begin = 0;
        end = starts_[std::exchange(wrapped_, 0)];
        return true;
      }
      if (rows_ == 0) return false;
      --rows_;
      const std::uint32_t last = std::min(first_ + cells_, mask_ + 1);
      wrapped_ = first_ + cells_ - last;
      begin = starts_[first_];
      end = starts_[last];
      first_ = (first_ + width_) & mask_;
      return true;
    }

   private:
    const std::uint32_t* starts_;
    std::uint32_t mask_;
    std::uint32_t width_;
    std::uint32_t cells_ = 0;
    std::uint32_t rows_ = 0;
    std::uint32_t first_ = 0;
    std::uint32_t wrapped_ = 0;
  };

 private:
  // The origin lies far enough out that no search goes below it.
  std::uint32_t column_of(float x) const {
    return static_cast<std::uint32_t>(static_cast<int>((x - origin_.x) * columns_per_metre_));
  }
  std::uint32_t row_of(float z) const {
    return static_cast<std::uint32_t>(static_cast<int>((z - origin_.z) * rows_per_metre_));
  }

  Vec2 origin_;
  float columns_per_metre_ = 1;
  float rows_per_metre_ = 1;
  std::uint32_t width_ = 0;
  std::uint32_t mask_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace maniple
