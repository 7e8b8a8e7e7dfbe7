#include "crowd/proximity_grid.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/vector_growth.hpp"

namespace maniple {
namespace {

constexpr std::uint32_t kWidestSearch = 4 * ProximityGrid::kMaxReach + 3;  // columns
constexpr std::uint32_t kDeepestSearch = ProximityGrid::kMaxReach + 3;     // rows
constexpr std::uint32_t kLeastCells = 1024;
static_assert(kWidestSearch * kDeepestSearch <= kLeastCells);

}  // namespace

void ProximityGrid::sort(std::span<const Vec3> points, float reach) {
  const auto count = static_cast<std::uint32_t>(points.size());
  Vec2 low = {kWorldExtent, kWorldExtent};
  float high_x = -kWorldExtent;
  for (const Vec3& point : points) {
    low = {std::min(low.x, point.x), std::min(low.z, point.z)};
    high_x = std::max(high_x, point.x);
  }
  columns_per_metre_ = 2 / reach;
  rows_per_metre_ = 0.5F / reach;
  origin_ = low - Vec2{reach, reach} * (2 * kMaxReach + 1);
  const std::uint32_t cells = std::max(kLeastCells, std::bit_ceil(2 * count));
  mask_ = cells - 1;
  width_ = std::clamp(column_of(std::max(high_x, low.x)) - 4 * kMaxReach + 4, kWidestSearch,
                      cells / kDeepestSearch);

  // A counting sort. Each cell is counted two entries up, so that filling leaves the table as the starts.
  starts_.assign(cells + 2, 0);
  resize_tight(places_, count);
  resize_tight(order_, count);
  for (std::uint32_t i = 0; i < count; ++i) {
    places_[i] = (row_of(points[i].z) * width_ + column_of(points[i].x)) & mask_;
    ++starts_[places_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t i = 0; i < count; ++i) {
    places_[i] = starts_[places_[i] + 1]++;
    order_[places_[i]] = i;
  }
}

}  // namespace maniple
