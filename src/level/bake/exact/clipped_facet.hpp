// A convex part of a facet, cut out by planes.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "level/bake/exact/floor_groups.hpp"

namespace maniple::exact {

class ClippedFacet {
 public:
  explicit ClippedFacet(const Facet& facet) {
    for (std::size_t i = 0; i < 3; ++i) add(facet.corners[i], facet.heights[i]);
  }

  /// The corners seen from above. Those of a vertical facet are collinear.
  std::span<const Point> corners() const { return std::span(corners_).first(count_); }
  bool empty() const { return count_ == 0; }

  void keep_within(const nav::Bounds& bounds) {
    keep([&](Point at, double /*height*/) { return at.x - bounds.min.x; });
    keep([&](Point at, double /*height*/) { return at.z - bounds.min.z; });
    keep([&](Point at, double /*height*/) { return bounds.max.x - at.x; });
    keep([&](Point at, double /*height*/) { return bounds.max.z - at.z; });
  }

  /// Keeps what is straight above or below a floor, or within a margin of that.
  void keep_over(const Facet& floor, double margin) {
    keep_within(floor.bounds.grown(margin));
    for (std::size_t i = 0; i < 3; ++i) {
      const Point from = floor.corners[i];
      const Point side = floor.corners[(i + 1) % 3] - from;
      const double slack = margin * norm(side);
      keep([&](Point at, double /*height*/) { return cross(at - from, side) + slack; });
    }
  }

  /// Keeps what is from `low` to `high` metres above a floor's plane.
  void keep_between(const Facet& floor, double low, double high) {
    keep([&](Point at, double height) { return height - floor.height_at(at) - low; });
    keep([&](Point at, double height) { return floor.height_at(at) + high - height; });
  }

 private:
  /// Each cut adds one corner, or a few by rounding.
  static constexpr std::size_t kMostCorners = 16;

  void add(Point at, double height) {
    if (count_ == kMostCorners) return;
    corners_[count_] = at;
    heights_[count_++] = height;
  }

  /// Keeps the part where a linear measure is not negative.
  template <class Measure>
  void keep(const Measure& measure) {
    std::array<double, kMostCorners> measures{};
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      measures[i] = measure(corners_[i], heights_[i]);
      if (measures[i] >= 0) ++kept;
    }
    if (kept == 0) count_ = 0;
    if (kept == count_) return;
    const ClippedFacet whole = *this;
    count_ = 0;
    for (std::size_t i = 0; i < whole.count_; ++i) {
      const std::size_t next = (i + 1) % whole.count_;
      if (measures[i] >= 0) add(whole.corners_[i], whole.heights_[i]);
      if (measures[i] * measures[next] >= 0) continue;
      const double share = measures[i] / (measures[i] - measures[next]);
      add(lerp(whole.corners_[i], whole.corners_[next], share),
          whole.heights_[i] + (whole.heights_[next] - whole.heights_[i]) * share);
    }
  }

  std::array<Point, kMostCorners> corners_;
  std::array<double, kMostCorners> heights_{};
  std::size_t count_ = 0;
};

}  // namespace maniple::exact
