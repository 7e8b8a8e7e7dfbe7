#include "crowd/separation_guarantee.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace maniple {
namespace {

constexpr std::uint8_t kTries = 3;  // shortenings, after which a body takes only its own half of every room

}  // namespace

void SeparationGuarantee::enqueue(std::uint32_t place) {
  if (queued_[place] != 0 || times_shortened_[place] > kTries) return;
  queued_[place] = 1;
  queue_.push_back(place);
}

void SeparationGuarantee::shorten(SortedCrowd& crowd, std::uint32_t place) {
  const ChunkPairs& pairs = crowd.chunks[place / kChunkSize];
  const std::uint32_t block = place % kChunkSize / kBlock;
  const std::uint32_t lane = place % kBlock;
  const std::span rows(pairs.rows.data() + pairs.first_row[block],
                       pairs.rows.data() + pairs.first_row[block + 1]);
  const Vec2 step = crowd.step(place);

  float trusting = 1;  // The share of the step that is safe if the others' steps stand ...
  float wary = 1;      // ... and that which is safe in any case.
  for (const PairRow& row : rows) {
    const Vec2 normal = {row.normal_x[lane], row.normal_z[lane]};
    const float closing = -dot(step, normal);
    const float half = row.hard_gap[lane] / 2;
    if (closing <= half + kTiny) continue;
    const float left =
        row.hard_gap[lane] - dot(crowd.step(static_cast<std::uint32_t>(row.other[lane])), normal);
    wary = std::min(wary, half / closing);
    if (closing > left + kTiny) trusting = std::min(trusting, std::max(left, half) / closing);
  }
  if (trusting == 1) return;

  crowd.set_step(place, step * (++times_shortened_[place] > kTries ? wary : trusting));
  for (const PairRow& row : rows) {
    const bool was_leaving = step.x * row.normal_x[lane] + step.z * row.normal_z[lane] > 0;
    if (was_leaving && row.other[lane] != static_cast<std::int32_t>(place))
      enqueue(static_cast<std::uint32_t>(row.other[lane]));
  }
}

void SeparationGuarantee::enforce(SortedCrowd& crowd) {
  queued_.resize(crowd.count);
  times_shortened_.resize(crowd.count);
  queue_.clear();
  for (const ChunkPairs& pairs : crowd.chunks) {
    for (const std::uint32_t place : pairs.crowded) enqueue(place);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows as it is read.
  for (std::size_t head = 0; head < queue_.size(); ++head) {
    queued_[queue_[head]] = 0;
    shorten(crowd, queue_[head]);
  }
  for (const std::uint32_t place : queue_) times_shortened_[place] = 0;
}

}  // namespace maniple
