// A spatial hash grid. Points are sorted by cell, so neighbours lie in a few runs of consecutive indices.
#pragma once

#include <algorithm>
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
  /// `reach` is the radius of a typical search.
  void sort(std::span<const Vec3> points, float reach);

  /// For each sorted index, the point's original index.
  std::span<const std::uint32_t> order() const { return order_; }
  /// For each point, its sorted index.
  std::span<const std::uint32_t> indices() const { return indices_; }

  /// The first and last cells of a square. They may be negative, since the table wraps round.
  struct Window {
    std::int32_t column = 0;
    std::int32_t row = 0;
    std::int32_t last_column = 0;
    std::int32_t last_row = 0;
  };

  /// How the cells lie in the world and in the table.
  struct Cells {
    Vec2 origin;
    float columns_per_metre = 1;
    float rows_per_metre = 1;
    std::uint32_t width = 0;
    std::uint32_t mask = 0;
    const std::uint32_t* starts = nullptr;  ///< For each cell, its first sorted index.

    std::int32_t column_of(float x) const {
      return static_cast<std::int32_t>((x - origin.x) * columns_per_metre);
    }
    std::int32_t row_of(float z) const { return static_cast<std::int32_t>((z - origin.z) * rows_per_metre); }
    std::uint32_t number_of(std::int32_t column, std::int32_t row) const {
      return (static_cast<std::uint32_t>(row) * width + static_cast<std::uint32_t>(column)) & mask;
    }
    Window window(Vec2 centre, float reach) const {
      reach = std::min(reach, 8 * kWorldExtent);
      return {column_of(centre.x - reach), row_of(centre.z - reach), column_of(centre.x + reach),
              row_of(centre.z + reach)};
    }
  };

  /// Valid until the next sort.
  Cells cells() const {
    Cells whole = cells_;
    whole.starts = starts_.data();
    return whole;
  }

  /// The runs of sorted indices that cover a square: one for each row of cells, or two where the table wraps.
  /// The square may be anywhere near the world, and of any size.
  class Runs {
   public:
    Runs(const ProximityGrid& grid, Vec2 centre, float reach)
        : Runs(grid.cells(), grid.cells_.window(centre, reach)) {}

    Runs(const Cells& cells, const Window& window)
        : starts_(cells.starts),
          mask_(cells.mask),
          width_(cells.width),
          cells_(static_cast<std::uint32_t>(window.last_column - window.column + 1)),
          rows_(static_cast<std::uint32_t>(window.last_row - window.row + 1)),
          first_(cells.number_of(window.column, window.row)) {
      // The rows of a search that is too wide or too deep for the table would overlap, so they are joined.
      if (const std::uint64_t span = std::uint64_t{rows_ - 1} * width_ + cells_;
          cells_ > width_ || span > mask_) [[unlikely]] {
        cells_ = static_cast<std::uint32_t>(std::min<std::uint64_t>(span, mask_ + 1));
        rows_ = 1;
      }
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

  /// Calls `action(index)` for each sorted index of those runs.
  template <class Action>
  void for_each_near(Vec2 centre, float reach, const Action& action) const {
    Runs runs(*this, centre, reach);
    for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
      for (std::uint32_t index = begin; index < end; ++index) action(index);
    }
  }

 private:
  Cells cells_;  ///< Without `starts`, so that a grid can be copied.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace maniple
