#include "crowd/contact_pairs.hpp"

#include <algorithm>
#include <array>

#include "base/simd_targets.hpp"
#include "base/vector_growth.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/contact_pairs.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "crowd/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE {

constexpr float kEndless = 1e9F;            // m
constexpr float kSpringBack = 0.4F;         // of a pair's penetration, corrected in one substep
constexpr float kLowPriorityShare = 0.85F;  // of a correction, taken by the lower priority
constexpr float kTouching = 1.3F;           // of two radii
constexpr float kPressed = 0.002F;          // m; a push spreads by waking the bodies that it squeezes
constexpr float kInTheWay = 0.2F;           // cosine

constexpr std::uint32_t kScanBatch = 64;  // bodies at a time
static_assert(kChunkSize % kScanBatch == 0);

/// For each mask of eight lanes, the indices of the set lanes and their count.
struct SetLanes {
  std::array<std::array<std::int32_t, kBlock>, 256> numbers{};
  std::array<std::uint8_t, 256> counts{};
};
constexpr SetLanes kSetLanes = [] {
  SetLanes table;
  for (std::size_t mask = 0; mask < 256; ++mask) {
    for (std::int32_t lane = 0; lane < 8; ++lane) {
      if ((mask >> lane & 1U) != 0) table.numbers[mask][table.counts[mask]++] = lane;
    }
  }
  return table;
}();

/// Lists the neighbours of each body of `chunk` in `found`, and the start of each list in `starts`.
HWY_INLINE void scan(const SortedCrowd& crowd, const Chunk& chunk, std::vector<std::int32_t>& found,
                     std::span<std::int32_t> starts) {
  // A vector store may alias anything, so without these spans the arrays would be reloaded after each store.
  const std::span<const float> xs = crowd.x;
  const std::span<const float> zs = crowd.z;
  const std::span<const float> radii = crowd.radius;
  const std::span<const float> max_steps = crowd.max_step;
  const std::span<const float> bottoms = crowd.bottom;
  const std::span<const float> tops = crowd.top;
  std::span<std::int32_t> list = found;
  const float max_reach = crowd.max_reach;
  std::uint32_t count = 0;
  for (std::uint32_t self = chunk.begin; self < chunk.end; ++self) {
    starts[self - chunk.begin] = static_cast<std::int32_t>(count);
    if ((crowd.flags[self] & kAsleep) != 0) continue;
    const Floats x = all(xs[self]);
    const Floats z = all(zs[self]);
    const Floats bottom = all(bottoms[self]);
    const Floats top = all(tops[self]);
    const float own_reach = radii[self] * (1 + kComfortMargin) + max_steps[self];
    ProximityGrid::Runs runs(crowd.grid, {xs[self], zs[self]}, own_reach + max_reach);
    for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
      if (count + (end - begin) + kBlock > list.size()) [[unlikely]] {
        found.resize((count + (end - begin) + kBlock) * std::size_t{5} / 4);
        list = found;
      }
      std::uint32_t at = begin;
      do {  // Even for an empty run: one vector costs less than an unpredictable branch.
        const Floats dx = load(xs, at) - x;
        const Floats dz = load(zs, at) - z;
        const Floats reach = load(radii, at) * all(1 + kComfortMargin) + load(max_steps, at) + all(own_reach);
        const Ints first = hn::Set(kInts, static_cast<std::int32_t>(at));
        const Ints indices = first + hn::Iota(kInts, 0);
        const auto wanted = hn::AndNot(indices == hn::Set(kInts, static_cast<std::int32_t>(self)),
                                       indices < hn::Set(kInts, static_cast<std::int32_t>(end)));
        const std::uint8_t near =
            bits_of(all_of(hn::RebindMask(kFloats, wanted),
                           dx * dx + dz * dz<reach * reach, load(bottoms, at) < top, load(tops, at)> bottom));
        store(first + load(kSetLanes.numbers[near], 0), list, count);
        count += kSetLanes.counts[near];
        at += lanes();
      } while (at < end);
    }
  }
  std::fill(starts.begin() + (chunk.end - chunk.begin), starts.end(), static_cast<std::int32_t>(count));
}

HWY_INLINE Mask is_positive(Ints numbers) { return hn::RebindMask(kFloats, numbers > hn::Zero(kInts)); }

HWY_INLINE Mask are_enemies(Ints own, Ints theirs) {
  const Ints none = hn::Zero(kInts);
  const Ints own_team = hn::ShiftRight<kTeamShift>(own);
  const Ints other_team = hn::ShiftRight<kTeamShift>(theirs);
  return hn::RebindMask(kFloats,
                        hn::AndNot(own_team == other_team, hn::And(own_team > none, other_team > none)));
}

/// Sets each body's share of a correction, and whether the body takes its neighbour's step into account.
HWY_INLINE void share_correction(Ints own, Ints theirs, Ints lead, Mask overlap, PairRow& row,
                                 std::uint32_t lane) {
  const Mask enemies = are_enemies(own, theirs);
  const auto gives_way = [&](Ints body, Ints to) HWY_ATTR {
    const Mask by_choice = hn::Not(hn::Or(enemies, hn::Or(has(body, kImmovable), has(to, kNeverPushes))));
    const Mask is_fixed =
        hn::Or(has(body, kAsleep | kLocked), hn::AndNot(has(to, kPlayer), has(body, kPlayer)));
    return hn::AndNot(is_fixed, hn::Or(by_choice, overlap));
  };
  const Mask self_gives = gives_way(own, theirs);
  const Mask other_gives = gives_way(theirs, own);
  const Floats zero = hn::Zero(kFloats);
  const Floats by_priority =
      hn::IfThenElse(is_positive(lead), all(1 - kLowPriorityShare),
                     hn::IfThenElse(is_positive(hn::Neg(lead)), all(kLowPriorityShare), all(0.5F)));
  store(hn::IfThenElse(other_gives, hn::IfThenElseZero(self_gives, by_priority),
                       hn::IfThenElse(self_gives, all(1), all(-1))),
        row.share, lane);
  // A body that does not give way only stops itself from pressing further.
  const Floats soft_gap = load(row.soft_gap, lane);
  store(hn::IfThenElse(self_gives, soft_gap, hn::Max(soft_gap, zero)), row.soft_gap, lane);
}

HWY_INLINE Floats with_margin(Floats radius, Ints flags) {
  return hn::IfThenElse(has(flags, kKeepsMargin), radius * all(1 + kComfortMargin), radius);
}

HWY_INLINE void list_sleepers(Mask mask, const PairRow& row, std::uint32_t lane,
                              std::vector<std::uint32_t>& woken) {
  const std::uint8_t bits = bits_of(mask);
  for (std::size_t i = 0; i < kSetLanes.counts[bits]; ++i)
    woken.push_back(static_cast<std::uint32_t>(row.other[lane + kSetLanes.numbers[bits][i]]));
}

/// Computes the pair rows for one vector of a block. Their `other` must already be filled in.
HWY_INLINE void compute_pairs(SortedCrowd& crowd, std::uint32_t block, std::uint32_t lane,
                              std::span<PairRow> rows, ChunkPairs& lists) {
  const std::uint32_t at = block + lane;
  const Ints self = hn::Set(kInts, static_cast<std::int32_t>(at)) + hn::Iota(kInts, 0);
  const Ints flags = load(crowd.flags, at);
  const Floats radius = load(crowd.radius, at);
  Floats tightest = all(kEndless);
  Floats best_cosine = all(-kInTheWay);
  Ints blocker = hn::Set(kInts, -1);
  Mask pressed = has(flags, kPushed);
  for (PairRow& row : rows) {
    const Ints other = load(row.other, lane);
    const Mask real = hn::Not(hn::RebindMask(kFloats, other == self));
    const Ints other_flags = gather(crowd.flags, other);
    const Floats other_radius = gather(crowd.radius, other);
    Floats dx = load(crowd.x, at) - gather(crowd.x, other);
    Floats dz = load(crowd.z, at) - gather(crowd.z, other);
    // Coincident bodies part along a line that depends on the pair, so a heap spreads in all directions.
    const Mask same_spot = dx * dx + dz * dz < all(1e-10F);
    const Floats sign = hn::IfThenElse(hn::RebindMask(kFloats, other < self), all(1e-5F), all(-1e-5F));
    const Floats slant = hn::ConvertTo(kFloats, hn::And(other + self, hn::Set(kInts, 7))) - all(3.5F);
    dx = hn::IfThenElse(same_spot, sign * all(2), dx);
    dz = hn::IfThenElse(same_spot, sign * slant, dz);

    const Floats apart = hn::Sqrt(dx * dx + dz * dz);
    const Floats inverse = all(1) / apart;
    const Floats normal_x = dx * inverse;
    const Floats normal_z = dz * inverse;
    const Floats radii = radius + other_radius;
    const Floats hard_gap = hn::IfThenElse(real, apart - radii * all(kMinSeparation), all(kEndless));
    const Floats soft_gap = apart - (with_margin(radius, flags) + with_margin(other_radius, other_flags));
    store(normal_x, row.normal_x, lane);
    store(normal_z, row.normal_z, lane);
    store(hn::Max(hard_gap, hn::Zero(kFloats)), row.hard_gap, lane);
    store(hn::IfThenElse(real, hn::Max(soft_gap, soft_gap * all(kSpringBack)), all(kEndless)), row.soft_gap,
          lane);
    const Mask overlap = hard_gap < all(kOverlapped);
    const Ints lead = load(crowd.priority, at) - gather(crowd.priority, other);
    share_correction(flags, other_flags, lead, overlap, row, lane);
    pressed = hn::Or(pressed, hn::And(has(other_flags, kPresses), is_positive(hn::Neg(lead))));
    tightest = hn::Min(tightest, hard_gap);

    const Floats cosine =
        hn::Neg(normal_x * load(crowd.heading_x, at) + normal_z * load(crowd.heading_z, at));
    // A body that is wedged between a neighbour and a wall is blocked even by a neighbour abreast of it.
    const Mask wedged = hn::AndNot(cosine == hn::Zero(kFloats), hard_gap < all(kPressed));
    const Mask near = apart < radii * all(kTouching);
    const Mask blocks = all_of(real, near, hn::Or(cosine > all(kInTheWay), wedged), cosine > best_cosine);
    best_cosine = hn::IfThenElse(blocks, cosine, best_cosine);
    blocker = hn::IfThenElse(hn::RebindMask(kInts, blocks), other, blocker);

    const Mask wakes = all_of(real, has(other_flags, kAsleep),
                              hn::Or(has(flags, kWakesOthers), apart < radii - all(kPressed)));
    if (!hn::AllFalse(kFloats, wakes)) list_sleepers(wakes, row, lane, lists.woken);
  }
  const std::uint8_t bits = bits_of(hn::AndNot(has(flags, kAsleep | kPlayer), pressed));
  for (std::size_t i = 0; i < kSetLanes.counts[bits]; ++i)
    lists.pressed.push_back(at + static_cast<std::uint32_t>(kSetLanes.numbers[bits][i]));
  crowd.overlapped[block / kBlock] |= static_cast<std::uint8_t>(bits_of(tightest < all(kOverlapped)) << lane);
  store(blocker, crowd.blocker, at);
}

void find_pairs_simd(SortedCrowd& crowd, const Chunk& chunk) {
  ChunkPairs& pairs = crowd.chunks[chunk.number];
  pairs.first_row.assign(1, 0);
  pairs.woken.clear();
  pairs.pressed.clear();
  std::array<std::int32_t, kScanBatch + 1> starts{};
  for (std::uint32_t block = chunk.begin; block < chunk.end; block += kBlock) {
    const std::uint32_t own = block % kScanBatch;
    if (own == 0)
      scan(crowd, {chunk.number, block, std::min(block + kScanBatch, chunk.end)}, pairs.found, starts);
    std::uint32_t row_count = 0;
    for (std::uint32_t lane = own; lane < own + kBlock; ++lane)
      row_count = std::max(row_count, static_cast<std::uint32_t>(starts[lane + 1] - starts[lane]));
    const std::uint32_t first = pairs.first_row.back();
    pairs.first_row.push_back(first + row_count);
    if (pairs.rows.size() < first + row_count) resize_tight(pairs.rows, first + row_count);
    crowd.overlapped[block / kBlock] = 0;
    const std::span<PairRow> rows(pairs.rows.data() + first, row_count);

    for (std::uint32_t lane = 0; lane < kBlock; lane += lanes()) {
      const Ints self = hn::Set(kInts, static_cast<std::int32_t>(block + lane)) + hn::Iota(kInts, 0);
      const Ints end = load(starts, own + lane + 1);
      Ints next = load(starts, own + lane);
      for (PairRow& row : rows) {
        store(hn::IfThenElse(next < end, gather(pairs.found, hn::Min(next, end)), self), row.other, lane);
        next = next + hn::Set(kInts, 1);
      }
      compute_pairs(crowd, block, lane, rows, pairs);
    }
  }
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(find_pairs_simd);

void find_pairs(SortedCrowd& crowd, const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(find_pairs_simd)(crowd, chunk);
}

}  // namespace maniple
#endif
