// A uniform grid over a tile, and the list of items in each of its cells.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "level/geometry/outline.hpp"

namespace maniple::nav {

class CellGrid {
 public:
  CellGrid(Vec2 corner, float side, int count)
      : corner_(corner), size_(side / static_cast<float>(count)), per_metre_(1 / size_), count_(count) {}

  std::uint32_t total() const { return static_cast<std::uint32_t>(count_ * count_); }
  int count() const { return count_; }
  float size() const { return size_; }
  Vec2 corner() const { return corner_; }

  /// The cell that holds a point, or the nearest cell if the point is outside.
  std::uint32_t at(Vec2 point) const { return number(line(point.x - corner_.x), line(point.z - corner_.z)); }
  Vec2 centre(int x, int z) const {
    return corner_ + Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(z) + 0.5F} * size_;
  }

  std::uint32_t number(int x, int z) const { return static_cast<std::uint32_t>(z * count_ + x); }

  /// Calls `action(z, first_x, last_x)` for each row of the cells that the bounds meet.
  template <class Action>
  void for_each_row(const Bounds& bounds, const Action& action) const {
    const Point low = bounds.min - point_of(corner_);
    const Point high = bounds.max - point_of(corner_);
    const double side = static_cast<double>(size_) * count_;
    if (!Bounds{low, high}.meets({{}, {side, side}})) return;
    const int first = line(static_cast<float>(low.x));
    const int last = line(static_cast<float>(high.x));
    const int last_row = line(static_cast<float>(high.z));
    for (int z = line(static_cast<float>(low.z)); z <= last_row; ++z) action(z, first, last);
  }

  /// Calls `action` with the number and the centre of each cell that the bounds meet.
  template <class Action>
  void for_each(const Bounds& bounds, const Action& action) const {
    for_each_row(bounds, [&](int z, int first, int last) {
      for (int x = first; x <= last; ++x) action(number(x, z), centre(x, z));
    });
  }

  template <class Action>
  void for_all(const Action& action) const {
    for (int z = 0; z < count_; ++z) {
      for (int x = 0; x < count_; ++x) action(number(x, z), centre(x, z));
    }
  }

 private:
  int line(float offset) const {
    return static_cast<int>(std::clamp(offset * per_metre_, 0.0F, static_cast<float>(count_ - 1)));
  }

  Vec2 corner_;
  float size_;  ///< m
  float per_metre_;
  int count_;  ///< Along a side.
};

class CellBins {
 public:
  /// A cell, and an item in it.
  using Entry = std::pair<std::uint32_t, std::uint32_t>;

  /// Adds an entry for each cell within `margin` of the item's outline.
  static void enter(const CellGrid& cells, Outline outline, double margin, std::uint32_t item,
                    std::vector<Entry>& entries) {
    constexpr double kSlack = 0.01;  // m; rounding may put a point in the next cell
    cells.for_each(bounds_of(outline).grown(margin + kSlack), [&](std::uint32_t cell, Vec2 centre) {
      if (touches(outline,
                  Bounds{point_of(centre), point_of(centre)}.grown(cells.size() / 2 + margin + kSlack)))
        entries.emplace_back(cell, item);
    });
  }

  CellBins() = default;
  CellBins(const CellGrid& cells, std::span<const Entry> entries)
      : starts_(cells.total() + 2), items_(entries.size()) {
    for (const auto& [cell, item] : entries) ++starts_[cell + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [cell, item] : entries) items_[starts_[cell + 1]++] = item;
  }

  std::span<const std::uint32_t> operator[](std::uint32_t cell) const {
    return {items_.data() + starts_[cell], starts_[cell + 1] - starts_[cell]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> items_;
};

}  // namespace maniple::nav
