#include "crowd/separation_guarantee.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace maniple {
namespace {

constexpr std::uint8_t kMaxShortenings = 3;  // after these, a body uses only its own half of every gap

}  // namespace

void SeparationGuarantee::enqueue(std::uint32_t index) {
  if (queued_[index] != 0 || times_shortened_[index] > kMaxShortenings) return;
  queued_[index] = 1;
  queue_.push_back(index);
}

void SeparationGuarantee::shorten(SortedCrowd& crowd, std::uint32_t index) {
  const std::uint32_t lane = index % kBlock;
  const std::span<const PairRow> rows = crowd.rows_of(index);
  const Vec2 step = crowd.step(index);

  float optimistic = 1;    // The share of the step that is safe if the other steps do not change.
  float conservative = 1;  // The share that is safe in any case.
  for (const PairRow& row : rows) {
    const Vec2 normal = {row.normal_x[lane], row.normal_z[lane]};
    const float closing = -dot(step, normal);
    const float half = row.hard_gap[lane] / 2;
    if (closing <= half + kTiny) continue;
    const float left =
        row.hard_gap[lane] - dot(crowd.step(static_cast<std::uint32_t>(row.other[lane])), normal);
    conservative = std::min(conservative, half / closing);
    if (closing > left + kTiny) optimistic = std::min(optimistic, std::max(left, half) / closing);
  }
  if (optimistic == 1) return;

  crowd.set_step(index, step * (++times_shortened_[index] > kMaxShortenings ? conservative : optimistic));
  for (const PairRow& row : rows) {
    const bool was_leaving = step.x * row.normal_x[lane] + step.z * row.normal_z[lane] > 0;
    if (was_leaving && row.other[lane] != static_cast<std::int32_t>(index))
      enqueue(static_cast<std::uint32_t>(row.other[lane]));
  }
}

void SeparationGuarantee::enforce(SortedCrowd& crowd) {
  queued_.resize(crowd.count);
  times_shortened_.resize(crowd.count);
  queue_.clear();
  for (const ChunkPairs& pairs : crowd.chunks) {
    for (const std::uint32_t index : pairs.crowded) enqueue(index);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows as it is read.
  for (std::size_t head = 0; head < queue_.size(); ++head) {
    queued_[queue_[head]] = 0;
    shorten(crowd, queue_[head]);
  }
  for (const std::uint32_t index : queue_) times_shortened_[index] = 0;
}

}  // namespace maniple
