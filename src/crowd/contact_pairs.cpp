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

constexpr float kEndless = 1e9F;       // m
constexpr float kSpringBack = 0.4F;    // of what a pair lacks, made up in one beat
constexpr float kJuniorShare = 0.85F;  // of a correction
constexpr float kTouching = 1.3F;      // of two radii
constexpr float kPressed = 0.002F;     // m; a push is passed on by waking whoever it squeezes
constexpr float kInTheWay = 0.2F;      // cosine

constexpr std::uint32_t kScanned = 64;  // places at a time
static_assert(kChunkSize % kScanned == 0);

/// For each mask of eight lanes, the numbers of those that are set, and how many they are.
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

/// Lists the neighbours of each of some places in `found`, and where each list starts.
HWY_INLINE void scan(const SortedCrowd& crowd, const Chunk& chunk, std::vector<std::int32_t>& found,
                     std::span<std::int32_t> starts) {
  // A vector's store may alias anything, so the arrays would else be looked up again after each.
  const std::span<const float> xs = crowd.x;
  const std::span<const float> zs = crowd.z;
  const std::span<const float> radii = crowd.radius;
  const std::span<const float> strides = crowd.max_step;
  const std::span<const float> bottoms = crowd.bottom;
  const std::span<const float> tops = crowd.top;
  std::span<std::int32_t> list = found;
  const float furthest = crowd.max_reach;
  std::uint32_t count = 0;
  for (std::uint32_t self = chunk.begin; self < chunk.end; ++self) {
    starts[self - chunk.begin] = static_cast<std::int32_t>(count);
    if ((crowd.flags[self] & kAsleep) != 0) continue;
    const Floats x = all(xs[self]);
    const Floats z = all(zs[self]);
    const Floats bottom = all(bottoms[self]);
    const Floats top = all(tops[self]);
    const float own_reach = radii[self] * (1 + kComfortMargin) + strides[self];
    ProximityGrid::Runs runs(crowd.grid, {xs[self], zs[self]}, own_reach + furthest);
    for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
      if (count + (end - begin) + kBlock > list.size()) [[unlikely]] {
        found.resize((count + (end - begin) + kBlock) * std::size_t{5} / 4);
        list = found;
      }
      std::uint32_t at = begin;
      do {  // Even for an empty run: a vector costs less than a branch that cannot be foreseen.
        const Floats dx = load(xs, at) - x;
        const Floats dz = load(zs, at) - z;
        const Floats reach = load(radii, at) * all(1 + kComfortMargin) + load(strides, at) + all(own_reach);
        const Ints first = hn::Set(kInts, static_cast<std::int32_t>(at));
        const Ints places = first + hn::Iota(kInts, 0);
        const auto wanted = hn::AndNot(places == hn::Set(kInts, static_cast<std::int32_t>(self)),
                                       places < hn::Set(kInts, static_cast<std::int32_t>(end)));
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

HWY_INLINE Mask are_enemies(Ints own, Ints its) {
  const Ints none = hn::Zero(kInts);
  const Ints own_team = hn::ShiftRight<kTeamShift>(own);
  const Ints its_team = hn::ShiftRight<kTeamShift>(its);
  return hn::RebindMask(kFloats, hn::AndNot(own_team == its_team, hn::And(own_team > none, its_team > none)));
}

/// How much of a correction each body takes, and whether it heeds its neighbour's step.
HWY_INLINE void share_out(Ints own, Ints its, Ints lead, Mask overlap, PairRow& row, std::uint32_t lane) {
  const Mask enemies = are_enemies(own, its);
  const auto gives_way = [&](Ints body, Ints to) HWY_ATTR {
    const Mask by_choice = hn::Not(hn::Or(enemies, hn::Or(has(body, kImmovable), has(to, kNeverPushes))));
    const Mask is_fixed =
        hn::Or(has(body, kAsleep | kLocked), hn::AndNot(has(to, kPlayer), has(body, kPlayer)));
    return hn::AndNot(is_fixed, hn::Or(by_choice, overlap));
  };
  const Mask i_give = gives_way(own, its);
  const Mask it_gives = gives_way(its, own);
  const Floats zero = hn::Zero(kFloats);
  const Floats by_rank =
      hn::IfThenElse(is_positive(lead), all(1 - kJuniorShare),
                     hn::IfThenElse(is_positive(hn::Neg(lead)), all(kJuniorShare), all(0.5F)));
  store(
      hn::IfThenElse(it_gives, hn::IfThenElseZero(i_give, by_rank), hn::IfThenElse(i_give, all(1), all(-1))),
      row.share, lane);
  // One that does not give way only stops itself from pressing further.
  const Floats ease = load(row.soft_gap, lane);
  store(hn::IfThenElse(i_give, ease, hn::Max(ease, zero)), row.soft_gap, lane);
}

HWY_INLINE Floats cushioned(Floats radius, Ints traits) {
  return hn::IfThenElse(has(traits, kKeepsMargin), radius * all(1 + kComfortMargin), radius);
}

HWY_INLINE void list_sleepers(Mask mask, const PairRow& row, std::uint32_t lane,
                              std::vector<std::uint32_t>& woken) {
  const std::uint8_t bits = bits_of(mask);
  for (std::size_t i = 0; i < kSetLanes.counts[bits]; ++i)
    woken.push_back(static_cast<std::uint32_t>(row.other[lane + kSetLanes.numbers[bits][i]]));
}

/// Works out the rows of one vector of a block, whose `other` is filled in.
HWY_INLINE void measure(SortedCrowd& crowd, std::uint32_t block, std::uint32_t lane, std::span<PairRow> rows,
                        ChunkPairs& lists) {
  const std::uint32_t at = block + lane;
  const Ints self = hn::Set(kInts, static_cast<std::int32_t>(at)) + hn::Iota(kInts, 0);
  const Ints traits = load(crowd.flags, at);
  const Floats radius = load(crowd.radius, at);
  Floats tightest = all(kEndless);
  Floats squarest = all(-kInTheWay);
  Ints blocker = hn::Set(kInts, -1);
  Mask pressed = has(traits, kPushed);
  for (PairRow& row : rows) {
    const Ints other = load(row.other, lane);
    const Mask real = hn::Not(hn::RebindMask(kFloats, other == self));
    const Ints its_traits = gather(crowd.flags, other);
    const Floats its_radius = gather(crowd.radius, other);
    Floats dx = load(crowd.x, at) - gather(crowd.x, other);
    Floats dz = load(crowd.z, at) - gather(crowd.z, other);
    // Two on one spot part along a line that depends on which two they are, so that a heap spreads all ways.
    const Mask same_spot = dx * dx + dz * dz < all(1e-10F);
    const Floats sign = hn::IfThenElse(hn::RebindMask(kFloats, other < self), all(1e-5F), all(-1e-5F));
    const Floats slant = hn::ConvertTo(kFloats, hn::And(other + self, hn::Set(kInts, 7))) - all(3.5F);
    dx = hn::IfThenElse(same_spot, sign * all(2), dx);
    dz = hn::IfThenElse(same_spot, sign * slant, dz);

    const Floats apart = hn::Sqrt(dx * dx + dz * dz);
    const Floats inverse = all(1) / apart;
    const Floats normal_x = dx * inverse;
    const Floats normal_z = dz * inverse;
    const Floats radii = radius + its_radius;
    const Floats room = hn::IfThenElse(real, apart - radii * all(kMinSeparation), all(kEndless));
    const Floats ease = apart - (cushioned(radius, traits) + cushioned(its_radius, its_traits));
    store(normal_x, row.normal_x, lane);
    store(normal_z, row.normal_z, lane);
    store(hn::Max(room, hn::Zero(kFloats)), row.hard_gap, lane);
    store(hn::IfThenElse(real, hn::Max(ease, ease * all(kSpringBack)), all(kEndless)), row.soft_gap, lane);
    const Mask overlap = room < all(kOverlapped);
    const Ints lead = load(crowd.priority, at) - gather(crowd.priority, other);
    share_out(traits, its_traits, lead, overlap, row, lane);
    pressed = hn::Or(pressed, hn::And(has(its_traits, kPresses), is_positive(hn::Neg(lead))));
    tightest = hn::Min(tightest, room);

    const Floats facing_it =
        hn::Neg(normal_x * load(crowd.heading_x, at) + normal_z * load(crowd.heading_z, at));
    // One that it is wedged against, with a wall on its other side, stops it even from abreast.
    const Mask wedged = hn::AndNot(facing_it == hn::Zero(kFloats), room < all(kPressed));
    const Mask near = apart < radii * all(kTouching);
    const Mask blocks = all_of(real, near, hn::Or(facing_it > all(kInTheWay), wedged), facing_it > squarest);
    squarest = hn::IfThenElse(blocks, facing_it, squarest);
    blocker = hn::IfThenElse(hn::RebindMask(kInts, blocks), other, blocker);

    const Mask wakes = all_of(real, has(its_traits, kAsleep),
                              hn::Or(has(traits, kWakesOthers), apart < radii - all(kPressed)));
    if (!hn::AllFalse(kFloats, wakes)) list_sleepers(wakes, row, lane, lists.woken);
  }
  const std::uint8_t bits = bits_of(hn::AndNot(has(traits, kAsleep | kPlayer), pressed));
  for (std::size_t i = 0; i < kSetLanes.counts[bits]; ++i)
    lists.pressed.push_back(at + static_cast<std::uint32_t>(kSetLanes.numbers[bits][i]));
  crowd.overlapped[block / kBlock] |= static_cast<std::uint8_t>(bits_of(tightest < all(kOverlapped)) << lane);
  store(blocker, crowd.blocker, at);
}

void find_pairs_lanes(SortedCrowd& crowd, const Chunk& chunk) {
  ChunkPairs& pairs = crowd.chunks[chunk.number];
  pairs.first_row.assign(1, 0);
  pairs.woken.clear();
  pairs.pressed.clear();
  std::array<std::int32_t, kScanned + 1> starts{};
  for (std::uint32_t block = chunk.begin; block < chunk.end; block += kBlock) {
    const std::uint32_t own = block % kScanned;
    if (own == 0)
      scan(crowd, {chunk.number, block, std::min(block + kScanned, chunk.end)}, pairs.found, starts);
    std::uint32_t most = 0;
    for (std::uint32_t lane = own; lane < own + kBlock; ++lane)
      most = std::max(most, static_cast<std::uint32_t>(starts[lane + 1] - starts[lane]));
    const std::uint32_t first = pairs.first_row.back();
    pairs.first_row.push_back(first + most);
    if (pairs.rows.size() < first + most) resize_tight(pairs.rows, first + most);
    crowd.overlapped[block / kBlock] = 0;
    const std::span<PairRow> rows(pairs.rows.data() + first, most);

    for (std::uint32_t lane = 0; lane < kBlock; lane += lanes()) {
      const Ints self = hn::Set(kInts, static_cast<std::int32_t>(block + lane)) + hn::Iota(kInts, 0);
      const Ints end = load(starts, own + lane + 1);
      Ints next = load(starts, own + lane);
      for (PairRow& row : rows) {
        store(hn::IfThenElse(next < end, gather(pairs.found, hn::Min(next, end)), self), row.other, lane);
        next = next + hn::Set(kInts, 1);
      }
      measure(crowd, block, lane, rows, pairs);
    }
  }
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(find_pairs_lanes);

void find_pairs(SortedCrowd& crowd, const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(find_pairs_lanes)(crowd, chunk);
}

}  // namespace maniple
#endif
