#include "crowd/contact_pairs.hpp"

#include <algorithm>
#include <array>

#include "base/simd_targets.hpp"
#include "base/vector_growth.hpp"
#include "crowd/heaps.hpp"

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
constexpr std::int32_t kUnusual = kImmovable | kNeverPushes | kPlayer | kAsleep | kLocked;
constexpr std::uint32_t kLongRun = 48;  // candidates; in a longer run, a body may be buried
constexpr float kInTheWay = 0.2F;       // cosine

/// Where each body's neighbours start in `ChunkPairs::found`, and then where the last body's end.
using ListStarts = std::array<std::int32_t, kChunkSize + 1>;

/// Which of the bodies from `at` are before `end`, on the storey of `self`, and within `reach` of its centre.
template <class Crowd>
HWY_INLINE wide::Mask find_near(const Crowd& crowd, std::uint32_t self, std::uint32_t at, std::uint32_t end,
                                wide::Floats reach) {
  const wide::Floats dx = wide::load(crowd.x, at) - wide::all(crowd.x[self]);
  const wide::Floats dz = wide::load(crowd.z, at) - wide::all(crowd.z[self]);
  const wide::Ints indices = wide::indices_from(at);
  const auto is_other = indices != hn::Set(wide::kInts, static_cast<std::int32_t>(self));
  return all_of(wide::is_before(indices, end), hn::RebindMask(wide::kFloats, is_other),
                reach * reach > dx * dx + dz * dz, wide::all(crowd.top[self]) > wide::load(crowd.bottom, at),
                wide::load(crowd.top, at) > wide::all(crowd.bottom[self]));
}

template <class Crowd>
HWY_INLINE ChunkPairs::Hits test(const Crowd& crowd, std::uint32_t self, std::uint32_t at,
                                 std::uint32_t end) {
  const wide::Floats reach = wide::load(crowd.reach, at) + wide::all(crowd.reach[self]);
  return {at, wide::bits_of(find_near(crowd, self, at, end, reach)),
          static_cast<std::uint16_t>(self % kChunkSize)};
}

/// Adds one body's hits after the first `count`, or else finds it buried. Returns the new count.
HWY_NOINLINE std::size_t scan_any_window(const SortedCrowd& crowd, std::uint32_t self, ChunkPairs& pairs,
                                         const std::size_t count) {
  ProximityGrid::Runs runs(crowd.grid, crowd.position(self), crowd.reach[self] + crowd.reach_nearby[self]);
  std::size_t next = count;
  for (std::uint32_t at = 0, end = 0; runs.next(at, end);) {
    if (end - at > kLongRun && is_buried(crowd, self)) {
      pairs.buried.push_back(self);
      return count;
    }
    pairs.hits.resize(std::max<std::size_t>(pairs.hits.size(), next + (end - at) + 4 * std::size_t{kWidest}));
    for (; at < end; at += wide::lanes()) pairs.hits[next++] = test(crowd, self, at, end);
  }
  return next;
}

/// For each body of a chunk, the two runs of a typical search, more quickly than `ProximityGrid::Runs` gives
/// them. For any other search, or for a run of over `kWidest` bodies, the first run ends at -1.
struct ShortRuns {
  std::array<ChunkColumn<std::int32_t>, 2> begins, ends;

  HWY_INLINE void set(std::uint32_t own, const ProximityGrid::Cells& cells, wide::Floats x, wide::Floats z,
                      wide::Floats reach) {
    const auto number = [](std::uint32_t value)
                            HWY_ATTR { return hn::Set(wide::kInts, static_cast<std::int32_t>(value)); };
    const auto cell_of = [](wide::Floats metres, float origin, float per_metre) HWY_ATTR {
      return hn::ConvertTo(wide::kInts, (metres - wide::all(origin)) * wide::all(per_metre));
    };
    const wide::Ints column = cell_of(x - reach, cells.origin.x, cells.columns_per_metre);
    const wide::Ints row = cell_of(z - reach, cells.origin.z, cells.rows_per_metre);
    const wide::Ints across =
        cell_of(x + reach, cells.origin.x, cells.columns_per_metre) - column + number(1);
    const wide::Ints width = number(cells.width);
    const wide::Ints first = hn::And(row * width + column, number(cells.mask));
    const auto is_typical = all_of(
        cell_of(z + reach, cells.origin.z, cells.rows_per_metre) == row + number(1), across > number(0),
        across < width + number(1), first + width + across < number(cells.mask + 1));
    const auto start_of = [&](wide::Ints cell) HWY_ATTR {
      const auto index = hn::IfThenElseZero(is_typical, cell);
      return hn::BitCast(wide::kInts,
                         hn::GatherIndex(hn::RebindToUnsigned<decltype(wide::kInts)>(), cells.starts, index));
    };
    const wide::Ints upper = start_of(first);
    const wide::Ints upper_end = start_of(first + across);
    const wide::Ints lower = start_of(first + width);
    const wide::Ints lower_end = start_of(first + width + across);
    const auto is_short =
        hn::And(is_typical, hn::Max(upper_end - upper, lower_end - lower) < number(kWidest + 1));
    hn::StoreU(upper, wide::kInts, &begins[0][own]);
    hn::StoreU(hn::IfThenElse(is_short, upper_end, hn::Set(wide::kInts, -1)), wide::kInts, &ends[0][own]);
    hn::StoreU(lower, wide::kInts, &begins[1][own]);
    hn::StoreU(lower_end, wide::kInts, &ends[1][own]);
  }
};

/// Tests each body of `chunk` against the bodies in the cells round it. Returns the number of `hits`.
///
/// No store's address depends on a test. Where the processor may not guess that a load and an earlier store
/// are apart, as in most virtual machines, each test would otherwise wait for the one before.
HWY_NOINLINE std::size_t scan(const SortedCrowd& crowd, const Chunk chunk, ChunkPairs& pairs) {
  // A store may alias anything, so without these copies the arrays would be reloaded after each one.
  const ProximityGrid::Cells cells = crowd.grid.cells();
  const struct {
    std::span<const float> x, z, bottom, top, reach;
  } places = {crowd.x, crowd.z, crowd.bottom, crowd.top, crowd.reach};
  const std::span<const std::int32_t> flags = crowd.flags;
  std::span<ChunkPairs::Hits> hits = pairs.hits;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): all that is read is written first.
  ShortRuns runs;
  for (std::uint32_t at = chunk.begin; at < chunk.end; at += wide::lanes()) {
    runs.set(at - chunk.begin, cells, wide::load(places.x, at), wide::load(places.z, at),
             wide::load(places.reach, at) + wide::load(crowd.reach_nearby, at));
  }

  std::size_t count = 0;
  for (std::uint32_t self = chunk.begin, own = 0; self < chunk.end; ++self, ++own) {
    if ((flags[self] & kAsleep) != 0) continue;
    if (runs.ends[0][own] < 0 || count + 2 * std::size_t{kWidest} > hits.size()) [[unlikely]] {
      count = scan_any_window(crowd, self, pairs, count);
      hits = pairs.hits;
      continue;
    }
    for (std::size_t run = 0; run < 2; ++run) {
      auto at = static_cast<std::uint32_t>(runs.begins[run][own]);
      const auto end = static_cast<std::uint32_t>(runs.ends[run][own]);
      do {  // Even for an empty run: one vector costs less than an unpredictable branch.
        hits[count++] = test(places, self, at, end);
        at += wide::lanes();
      } while (wide::lanes() < kWidest && at < end);
    }
  }
  return count;
}

/// Lists the neighbours of each body in `found`.
HWY_NOINLINE void list_neighbours(std::span<const ChunkPairs::Hits> hits, std::vector<std::int32_t>& found,
                                  ListStarts& starts) {
  starts.fill(0);
  std::span<std::int32_t> list = found;
  std::uint32_t count = 0;
  for (const auto [first, bits, self] : hits) {
    if (count + kWidest >= list.size()) [[unlikely]] {
      found.resize((count + kWidest) * std::size_t{5} / 4);
      list = found;
    }
    count += wide::store_indices(first, bits, &list[count]);
    starts[self + 1] = static_cast<std::int32_t>(count);
  }
  for (std::size_t own = 1; own < starts.size(); ++own) starts[own] = std::max(starts[own], starts[own - 1]);
}

/// Gives each block as many rows as its bodies have neighbours at the most.
HWY_NOINLINE void lay_out_rows(const Chunk& chunk, const ListStarts& starts, ChunkPairs& pairs) {
  pairs.first_row.resize(1 + (chunk.end - chunk.begin + kBlock - 1) / kBlock);
  for (std::uint32_t block = 0; block + 1 < pairs.first_row.size(); ++block) {
    Ints most = hn::Zero(kInts);
    for (std::uint32_t own = block * kBlock; own < (block + 1) * kBlock; own += lanes())
      most = hn::Max(most, load(starts, own + 1) - load(starts, own));
    pairs.first_row[block + 1] =
        pairs.first_row[block] + static_cast<std::uint32_t>(hn::GetLane(hn::MaxOfLanes(kInts, most)));
  }
  const std::uint32_t row_count = pairs.first_row.back();
  if (pairs.rows.size() < row_count) resize_tight(pairs.rows, row_count);
  pairs.block_of_row.resize(pairs.rows.size() + kBlock);
  for (std::uint32_t block = 0; block + 1 < pairs.first_row.size(); ++block) {
    std::uint32_t row = pairs.first_row[block];
    do {  // What is written beyond the block's rows, the next block overwrites.
      std::fill_n(&pairs.block_of_row[row], kBlock, chunk.begin + block * kBlock);
      row += kBlock;
    } while (row < pairs.first_row[block + 1]);
  }
}

/// Copies each body's neighbours into its lane of its block's rows.
HWY_NOINLINE void fill_rows(const Chunk chunk, ListStarts& starts, ChunkPairs& pairs) {
  const std::span<const std::int32_t> found = pairs.found;
  const std::span<const std::uint32_t> first_rows = pairs.first_row;
  const PairRow* const first = pairs.rows.data();
  for_each_row(pairs, [&](PairRow& row, std::uint32_t at, std::uint32_t lane) HWY_ATTR {
    const std::uint32_t own = at - chunk.begin;
    const Ints self = hn::Set(kInts, static_cast<std::int32_t>(at)) + hn::Iota(kInts, 0);
    const Ints end = load(starts, own + 1);
    const Ints next = load(starts, own) +
                      hn::Set(kInts, static_cast<std::int32_t>(&row - first - first_rows[own / kBlock]));
    store(hn::IfThenElse(next < end, hn::GatherIndex(kInts, found.data(), hn::Min(next, end)), self),
          row.other, lane);
  });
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

/// Sets each pair's normal, and leaves the distance between its centres in `hard_gap`.
HWY_NOINLINE void measure_pairs(const SortedCrowd& crowd, ChunkPairs& pairs) {
  const std::span<const float> xs = crowd.x;
  const std::span<const float> zs = crowd.z;
  for_each_row(pairs, [&](PairRow& row, std::uint32_t at, std::uint32_t lane) HWY_ATTR {
    const Ints self = hn::Set(kInts, static_cast<std::int32_t>(at)) + hn::Iota(kInts, 0);
    const Ints other = load(row.other, lane);
    Floats dx = load(xs, at) - gather(xs, &row.other[lane]);
    Floats dz = load(zs, at) - gather(zs, &row.other[lane]);

    // Coincident bodies part along a line that depends on the pair, so a heap spreads in all directions.
    const Mask same_spot = dx * dx + dz * dz < all(1e-10F);
    if (!hn::AllFalse(kFloats, hn::And(same_spot, hn::RebindMask(kFloats, other != self)))) [[unlikely]] {
      const Floats sign = hn::IfThenElse(hn::RebindMask(kFloats, other < self), all(1e-5F), all(-1e-5F));
      const Floats slant = hn::ConvertTo(kFloats, hn::And(other + self, hn::Set(kInts, 7))) - all(3.5F);
      dx = hn::IfThenElse(same_spot, sign * all(2), dx);
      dz = hn::IfThenElse(same_spot, sign * slant, dz);
    }

    const Floats apart = hn::Sqrt(hn::Max(dx * dx + dz * dz, all(kTiny * kTiny)));
    const Floats inverse = all(1) / apart;
    store(dx * inverse, row.normal_x, lane);
    store(dz * inverse, row.normal_z, lane);
    store(apart, row.hard_gap, lane);
  });
}

HWY_NOINLINE void constrain_pairs(SortedCrowd& crowd, const Chunk chunk, ChunkPairs& pairs) {
  const std::span<const float> radii_of = crowd.radius;
  const std::span<const std::int32_t> flags_of = crowd.flags;
  const std::span<const Priority> priorities = crowd.priority;
  const std::span<const float> heading_x = crowd.heading_x;
  const std::span<const float> heading_z = crowd.heading_z;
  std::span<std::int32_t> blockers = crowd.blocker;
  const std::span<std::uint8_t> overlapped = crowd.overlapped;
  ChunkColumn<float> best_cosines;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled below.
  best_cosines.fill(-kInTheWay);
  ChunkBits pressed;
  std::fill(&blockers[chunk.begin], &blockers[chunk.end], -1);
  std::fill(&overlapped[chunk.begin / kBlock], &overlapped[(chunk.end + kBlock - 1) / kBlock], 0);

  for_each_row(pairs, [&](PairRow& row, std::uint32_t at, std::uint32_t lane) HWY_ATTR {
    const std::uint32_t own = at - chunk.begin;
    const Ints self = hn::Set(kInts, static_cast<std::int32_t>(at)) + hn::Iota(kInts, 0);
    const Ints flags = load(flags_of, at);
    const Floats radius = load(radii_of, at);
    const Ints other = load(row.other, lane);
    const Mask real = hn::RebindMask(kFloats, other != self);
    const Ints other_flags = gather(flags_of, &row.other[lane]);
    const Floats other_radius = gather(radii_of, &row.other[lane]);
    const Floats apart = load(row.hard_gap, lane);

    const Floats radii = radius + other_radius;
    const Floats hard_gap = hn::IfThenElse(real, apart - radii * all(kMinSeparation), all(kEndless));
    const Floats soft_gap = apart - (with_margin(radius, flags) + with_margin(other_radius, other_flags));
    const Mask overlap = hard_gap < all(kOverlapped);
    // In a heap, every way out leads deeper into some other body.
    const Mask may_close = hn::And(overlap, has(hn::And(flags, other_flags), kCrushed));
    store(hn::IfThenElse(may_close, all(kEndless), hn::Max(hard_gap, hn::Zero(kFloats))), row.hard_gap, lane);
    store(hn::IfThenElse(real, hn::Max(soft_gap, soft_gap * all(kSpringBack)), all(kEndless)), row.soft_gap,
          lane);
    overlapped[at / kBlock] |= static_cast<std::uint8_t>(bits_of(overlap) << lane);
    // Two bodies that flow meet as equals, or one could carry the other along.
    const Mask both_flow = has(hn::And(flags, other_flags), kFlows);
    const Ints unusual = hn::And(hn::Or(flags, other_flags), hn::Set(kInts, kUnusual));
    const Ints unlike = hn::Or(unusual, hn::ShiftRight<kTeamShift>(hn::Xor(flags, other_flags)));
    const bool are_equals =
        hn::AllFalse(kFloats, hn::And(real, hn::Or(hn::Not(both_flow), is_positive(unlike))));
    if (are_equals) {
      store(all(0.5F), row.share, lane);
    } else {
      const Ints lead = hn::IfThenZeroElse(hn::RebindMask(kInts, both_flow),
                                           load(priorities, at) - gather(priorities, &row.other[lane]));
      share_correction(flags, other_flags, lead, overlap, row, lane);
      pressed.add(at, bits_of(hn::And(has(other_flags, kPresses), is_positive(hn::Neg(lead)))));
      const Mask wakes = all_of(real, has(other_flags, kAsleep),
                                hn::Or(has(flags, kWakesOthers), apart < radii - all(kPressed)));
      for (std::uint32_t bits = bits_of(wakes); bits != 0; bits &= bits - 1)
        pairs.woken.push_back(static_cast<std::uint32_t>(row.other[lane + std::countr_zero(bits)]));
    }

    const Floats cosine = hn::Neg(load(row.normal_x, lane) * load(heading_x, at) +
                                  load(row.normal_z, lane) * load(heading_z, at));
    // A body that is wedged between a neighbour and a wall is blocked even by a neighbour abreast of it.
    const Mask wedged = hn::AndNot(cosine == hn::Zero(kFloats), hard_gap < all(kPressed));
    const Mask near = apart < radii * all(kTouching);
    const Floats best_cosine = load(best_cosines, own);
    const Mask blocks = all_of(real, near, hn::Or(cosine > all(kInTheWay), wedged), cosine > best_cosine);
    store(hn::IfThenElse(blocks, cosine, best_cosine), best_cosines, own);
    store(hn::IfThenElse(hn::RebindMask(kInts, blocks), other, load(blockers, at)), blockers, at);
  });

  for (std::uint32_t at = chunk.begin; at < chunk.end; at += lanes())
    pressed.add(at, bits_of(has(load(flags_of, at), kPushed)));
  pressed.for_each(chunk, [&](std::uint32_t index) {
    if ((flags_of[index] & (kAsleep | kPlayer)) == 0) pairs.pressed.push_back(index);
  });
}

HWY_INLINE void list_tight_blocks(const SortedCrowd& crowd, const Chunk& chunk, ChunkPairs& pairs) {
  pairs.tight_blocks.clear();
  pairs.tight_rows.clear();
  for (std::uint32_t first = chunk.begin, block = 0; first < chunk.end; first += kBlock, ++block) {
    bool is_loose = true;
    for (std::uint32_t at = first; at < first + kBlock; at += lanes())
      is_loose = is_loose && hn::AllTrue(kFloats, has(load(crowd.flags, at), kFlows | kAsleep));
    if (is_loose) continue;
    pairs.tight_blocks.push_back(first);
    for (std::uint32_t row = pairs.first_row[block]; row < pairs.first_row[block + 1]; ++row)
      pairs.tight_rows.push_back(row);
  }
}

std::size_t list_within_simd(const SortedCrowd& crowd, std::uint32_t self, float reach,
                             std::vector<std::int32_t>& found) {
  std::size_t count = 0;
  ProximityGrid::Runs runs(crowd.grid, crowd.position(self), reach + crowd.reach_nearby[self]);
  for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
    if (found.size() < count + (end - begin) + kWidest) found.resize(count + (end - begin) + kWidest);
    for (std::uint32_t at = begin; at < end; at += wide::lanes()) {
      const wide::Mask is_near =
          find_near(crowd, self, at, end, wide::load(crowd.radius, at) + wide::all(reach));
      count += wide::store_indices(at, wide::bits_of(is_near), &found[count]);
    }
  }
  return count;
}

void find_pairs_simd(SortedCrowd& crowd, const Chunk& chunk) {
  ChunkPairs& pairs = crowd.chunks[chunk.number];
  pairs.woken.clear();
  pairs.buried.clear();
  pairs.pressed.clear();
  ListStarts starts;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled below.
  const std::size_t hit_count = scan(crowd, chunk, pairs);
  list_neighbours({pairs.hits.data(), hit_count}, pairs.found, starts);
  lay_out_rows(chunk, starts, pairs);
  fill_rows(chunk, starts, pairs);
  measure_pairs(crowd, pairs);
  constrain_pairs(crowd, chunk, pairs);
  list_tight_blocks(crowd, chunk, pairs);
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(list_within_simd);
HWY_EXPORT(find_pairs_simd);

std::span<const std::int32_t> list_within(const SortedCrowd& crowd, std::uint32_t index, float reach,
                                          std::vector<std::int32_t>& scratch) {
  const std::size_t count = HWY_DYNAMIC_DISPATCH(list_within_simd)(crowd, index, reach, scratch);
  return {scratch.data(), count};
}

void find_pairs(SortedCrowd& crowd, const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(find_pairs_simd)(crowd, chunk);
}

}  // namespace maniple
#endif
