#include "crowd/proximity_grid.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/vector_growth.hpp"

namespace maniple {
namespace {

// The table has room for a search of this many columns and rows without joining its rows.
constexpr std::uint32_t kMinColumns = 59;
constexpr std::uint32_t kMinRows = 17;
constexpr std::uint32_t kMinCells = 1024;

}  // namespace

void ProximityGrid::sort(std::span<const Vec3> points, float reach) {
  const auto count = static_cast<std::uint32_t>(points.size());
  Vec2 low = {kWorldExtent, kWorldExtent};
  float high_x = -kWorldExtent;
  for (const Vec3& point : points) {
    low = {std::min(low.x, point.x), std::min(low.z, point.z)};
    high_x = std::max(high_x, point.x);
  }
  const std::uint32_t size = std::max(kMinCells, std::bit_ceil(2 * count));
  Cells cells = {.columns_per_metre = 2 / reach, .rows_per_metre = 0.5F / reach, .mask = size - 1};
  // Truncation makes the cells at the origin twice as large, so no point is put there.
  cells.origin = low - Vec2{reach, reach} * 3;
  cells.width = std::clamp(static_cast<std::uint32_t>(cells.column_of(std::max(high_x, low.x))), kMinColumns,
                           size / kMinRows);
  cells_ = cells;

  // A counting sort. Each cell is counted two entries up, so that after filling the table holds the starts.
  starts_.assign(size + 2, 0);
  resize_tight(indices_, count);
  resize_tight(order_, count);
  for (std::uint32_t i = 0; i < count; ++i)
    indices_[i] = cells.number_of(cells.column_of(points[i].x), cells.row_of(points[i].z));
  for (const std::uint32_t cell : indices_) ++starts_[cell + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t i = 0; i < count; ++i) {
    indices_[i] = starts_[indices_[i] + 1]++;
  }
  for (std::uint32_t i = 0; i < count; ++i) order_[indices_[i]] = i;
}

}  // namespace maniple
