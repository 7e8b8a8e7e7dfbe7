#include "crowd/proximity_grid.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/vector_growth.hpp"

namespace maniple {
namespace {

constexpr std::uint32_t kMaxSearchColumns = 4 * ProximityGrid::kMaxReach + 3;  // columns
constexpr std::uint32_t kMaxSearchRows = ProximityGrid::kMaxReach + 3;         // rows
constexpr std::uint32_t kMinCells = 1024;
static_assert(kMaxSearchColumns * kMaxSearchRows <= kMinCells);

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
  const std::uint32_t cells = std::max(kMinCells, std::bit_ceil(2 * count));
  mask_ = cells - 1;
  width_ = std::clamp(column_of(std::max(high_x, low.x)) - 4 * kMaxReach + 4, kMaxSearchColumns,
                      cells / kMaxSearchRows);

  // A counting sort. Each cell is counted two entries up, so that after filling the table holds the starts.
  starts_.assign(cells + 2, 0);
  resize_tight(indices_, count);
  resize_tight(order_, count);
  for (std::uint32_t i = 0; i < count; ++i) {
    indices_[i] = (row_of(points[i].z) * width_ + column_of(points[i].x)) & mask_;
    ++starts_[indices_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t i = 0; i < count; ++i) {
    indices_[i] = starts_[indices_[i] + 1]++;
    order_[indices_[i]] = i;
  }
}

}  // namespace maniple
