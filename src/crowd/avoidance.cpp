#include "crowd/avoidance.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/avoidance.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "crowd/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE::wide {

constexpr float kHorizon = 1.5F;          // s
constexpr float kMinTime = 0.2F;          // s; an earlier collision is no more urgent than this
constexpr float kMinClosingSpeed = 0.5F;  // m/s
constexpr float kMargin = 1.1F;           // of two radii; the distance to pass at
constexpr float kKeepRight = 0.25F;       // of two radii; this near to a dead-centre collision, both go right
constexpr float kHeadOnTie = 0.03F;       // the same for oncoming bodies, whose files would otherwise cross
constexpr float kReaction = 0.1F;         // s that a sidestep takes to get going
constexpr float kOncomingShare = 0.6F;    // of a sidestep, since the other body sidesteps too
constexpr float kSameFile = 1.15F;        // of two radii to either side, within which a queue follows a body
constexpr float kSameLane = 0.7F;         // the same in a street
constexpr float kSameWay = 0.5F;          // cosine
constexpr float kKeepingUp = 0.15F;       // s of the leader's own movement that count as room behind it
// In counterflow, a body drifts behind bodies that go its way and out of the path of oncoming bodies. Lanes
// then form in a second or two, whereas sidesteps alone leave two armies jammed.
constexpr std::size_t kCounterflow = 2;  // oncoming bodies in range
constexpr float kLaneWidth = 2;          // of two radii, to either side
constexpr float kLanePull = 0.4F;        // of the other's speed
constexpr float kFlowingLanePull = 1;    // the same for a body that flows, which has room to either side
constexpr float kRounding = 1.01F;       // A rough test allows this much for it.
constexpr float kFixedPoint = 4096;      // Integer sums do not depend on the order of addition.

HWY_INLINE bool has_outsider(const SortedCrowd& crowd, std::uint32_t self, ProximityGrid::Runs runs) {
  for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
    for (std::uint32_t at = begin; at < end; at += lanes()) {
      const auto squadmate = load(crowd.squad, at) == hn::Set(kInts, crowd.squad[self]);
      if (!hn::AllFalse(kInts, hn::AndNot(squadmate, hn::FirstN(kInts, end - at)))) return true;
    }
  }
  return false;
}

/// One query's sums so far for each lane.
struct Lookout {
  Ints sidestep;
  Ints lane;
  Floats gap_ahead;
  std::uint32_t oncoming;
  float per_width;  ///< 1/m, of the body that looks
};

/// A vector's worth of the bodies that a query looks at.
struct Glance {
  std::uint32_t query;
  std::uint32_t at;
  std::uint32_t end;
};

/// Other bodies in the frame of the one that looks: forward, and to its right.
struct Sighting {
  Floats forward, right;
  Floats radii;
  Floats other_forward;  ///< m/s
  Floats gain, drift;    ///< m/s at which the body closes on the others, forward and to the right
  Floats closing_squared;
  Mask seen;
};

HWY_INLINE Sighting sight(const SortedCrowd& crowd, const AvoidanceQuery& query, std::uint32_t at,
                          std::uint32_t end) {
  const std::uint32_t self = query.index;
  const Floats ahead_x = all(crowd.heading_x[self]);
  const Floats ahead_z = all(crowd.heading_z[self]);
  const Floats dx = load(crowd.x, at) - all(crowd.x[self]);
  const Floats dz = load(crowd.z, at) - all(crowd.z[self]);
  const Floats vx = load(crowd.velocity_x, at);
  const Floats vz = load(crowd.velocity_z, at);
  const Floats forward = dx * ahead_x + dz * ahead_z;
  const Floats other_forward = vx * ahead_x + vz * ahead_z;
  const Floats gain = all(query.speed) - other_forward;
  const Floats drift = vx * ahead_z - vz * ahead_x;
  return {forward,
          dz * ahead_x - dx * ahead_z,
          load(crowd.radius, at) + all(crowd.radius[self]),
          other_forward,
          gain,
          drift,
          gain * gain + drift * drift,
          all_of(is_before(indices_from(at), end), all(crowd.top[self]) > load(crowd.bottom, at),
                 load(crowd.top, at) > all(crowd.bottom[self]), forward > hn::Zero(kFloats),
                 all(square(query.range)) > dx * dx + dz * dz)};
}

/// Adds up all but the sidesteps, and tells whether there may be any.
HWY_INLINE bool look_at(const SortedCrowd& crowd, const AvoidanceQuery& query, std::uint32_t at,
                        std::uint32_t end, Lookout& lookout) {
  const std::uint32_t self = query.index;
  const Floats zero = hn::Zero(kFloats);
  const auto [forward, right, radii, other_forward, gain, drift, squared, seen] =
      sight(crowd, query, at, end);
  const Floats agreement = load(crowd.heading_x, at) * all(crowd.heading_x[self]) +
                           load(crowd.heading_z, at) * all(crowd.heading_z[self]);
  if (query.keeps_distance) {
    const Mask has_priority =
        hn::RebindMask(kFloats, load(crowd.priority, at) > hn::Set(kInts, crowd.priority[self] - 1));
    const Mask moves_along = hn::And(agreement > all(kSameWay), other_forward > all(kMinClosingSpeed));
    const Mask precedes = query.queues ? hn::Or(has_priority, moves_along) : agreement > all(kSameWay);
    const Mask leads =
        all_of(seen, precedes, hn::Abs(right) < radii * all(query.queues ? kSameFile : kSameLane));
    const Floats gap = forward - radii + hn::Max(other_forward, zero) * all(kKeepingUp);
    lookout.gap_ahead = hn::IfThenElse(leads, hn::Min(lookout.gap_ahead, gap), lookout.gap_ahead);
  }

  const Mask abreast = hn::And(seen, hn::Abs(right) < radii * all(kLaneWidth));
  const Floats side = hn::Min(hn::Max(right * all(lookout.per_width), all(-1)), all(1));
  const Floats pull = side * other_forward * all(query.flows ? kFlowingLanePull : kLanePull);
  lookout.lane = lookout.lane + hn::ConvertTo(kInts, hn::IfThenElseZero(abreast, pull * all(kFixedPoint)));

  const Mask outsider = hn::RebindMask(kFloats, load(crowd.squad, at) != hn::Set(kInts, crowd.squad[self]));
  lookout.oncoming +=
      static_cast<std::uint32_t>(hn::CountTrue(kFloats, all_of(seen, outsider, agreement < all(-kSameWay))));

  const Floats miss = gain * right - drift * forward;
  return !hn::AllFalse(kFloats,
                       all_of(seen, squared > all(square(kMinClosingSpeed)),
                              miss * miss < radii * radii * all(square(kMargin) * kRounding) * squared));
}

HWY_INLINE void add_sidesteps(const SortedCrowd& crowd, const AvoidanceQuery& query, std::uint32_t at,
                              std::uint32_t end, Lookout& lookout) {
  const auto [forward, right, radii, other_forward, gain, drift, squared, seen] =
      sight(crowd, query, at, end);
  const Floats inverse = all(1) / hn::Sqrt(hn::Max(squared, all(square(kMinClosingSpeed))));
  const Floats time = (forward * gain + right * drift) * inverse * inverse;
  const Floats miss = (gain * right - drift * forward) * inverse;
  const Floats wanted = radii * all(kMargin);
  const Mask collides = all_of(seen, squared > all(square(kMinClosingSpeed)), time > hn::Zero(kFloats),
                               all(kHorizon) > time, wanted > hn::Abs(miss));

  const Mask oncoming = other_forward < all(-kMinClosingSpeed);
  const Floats bias =
      radii * hn::IfThenElse(oncoming, all(kHeadOnTie), all(query.passes_left ? -kKeepRight : kKeepRight));
  const Floats aside = hn::IfThenElse(miss < bias, miss + wanted, miss - wanted);
  const Floats share = hn::IfThenElse(oncoming, all(kOncomingShare), all(1));
  const Floats sideways = aside * share * gain * inverse / hn::Max(time - all(kReaction), all(kMinTime));
  lookout.sidestep =
      lookout.sidestep + hn::ConvertTo(kInts, hn::IfThenElseZero(collides, sideways * all(kFixedPoint)));
}

/// The arithmetic is in loops of its own, with no branch that the processor could mispredict.
HWY_NOINLINE void look_at_each(const SortedCrowd& crowd, std::span<const AvoidanceQuery> queries,
                               std::span<const Glance> glances, std::span<Lookout> lookouts) {
  for (std::size_t first = 0; first < glances.size(); first += 64) {
    std::uint64_t threats = 0;
    for (std::size_t number = first; number < std::min(first + 64, glances.size()); ++number) {
      const auto [query, at, end] = glances[number];
      threats |= std::uint64_t{look_at(crowd, queries[query], at, end, lookouts[query])} << number % 64;
    }
    for (; threats != 0; threats &= threats - 1) {
      const auto [query, at, end] = glances[first + static_cast<std::size_t>(std::countr_zero(threats))];
      add_sidesteps(crowd, queries[query], at, end, lookouts[query]);
    }
  }
}

void compute_avoidance_simd(const SortedCrowd& crowd, std::span<const AvoidanceQuery> queries,
                            std::span<AvoidanceResult> results) {
  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init): all that is read is written first.
  std::array<Lookout, kAvoidanceBatch> lookouts;
  std::array<ProximityGrid::Window, kAvoidanceBatch> windows;
  std::array<Glance, 8 * kAvoidanceBatch> glances;
  // NOLINTEND(cppcoreguidelines-pro-type-member-init)
  const ProximityGrid::Cells cells = crowd.grid.cells();
  for (std::size_t number = 0; number < queries.size(); ++number) {
    const AvoidanceQuery& query = queries[number];
    const Vec2 ahead = crowd.heading(query.index);
    lookouts[number] = {hn::Zero(kInts), hn::Zero(kInts), all(query.range), 0,
                        0.5F / crowd.radius[query.index]};
    windows[number] =
        cells.window(crowd.position(query.index) + ahead * (0.45F * query.range), 0.55F * query.range);
  }

  std::size_t count = 0;
  const auto look = [&]() HWY_ATTR {
    look_at_each(crowd, queries, std::span(glances).first(std::exchange(count, 0)), lookouts);
  };
  for (std::uint32_t number = 0; number < queries.size(); ++number) {
    ProximityGrid::Runs runs(cells, windows[number]);
    if (queries[number].in_formation && !has_outsider(crowd, queries[number].index, runs)) continue;
    for (std::uint32_t at = 0, end = 0; runs.next(at, end);) {
      do {
        if (count == glances.size()) [[unlikely]]
          look();
        glances[count] = {number, at, end};
        count += at < end ? 1 : 0;
        at += lanes();
      } while (at < end);
    }
  }
  look();

  for (std::size_t number = 0; number < queries.size(); ++number) {
    const Lookout& lookout = lookouts[number];
    const bool in_counterflow = lookout.oncoming >= kCounterflow;
    const Ints sidestep =
        lookout.sidestep + hn::And(lookout.lane, hn::Set(kInts, -static_cast<std::int32_t>(in_counterflow)));
    results[number] = {static_cast<float>(hn::GetLane(hn::SumOfLanes(kInts, sidestep))) / kFixedPoint,
                       queries[number].keeps_distance
                           ? hn::GetLane(hn::MinOfLanes(kFloats, lookout.gap_ahead))
                           : queries[number].range,
                       in_counterflow};
  }
}

}  // namespace maniple::HWY_NAMESPACE::wide

namespace maniple::HWY_NAMESPACE {
using wide::compute_avoidance_simd;
}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(compute_avoidance_simd);

void compute_avoidance(const SortedCrowd& crowd, std::span<const AvoidanceQuery> queries,
                       std::span<AvoidanceResult> results) {
  HWY_DYNAMIC_DISPATCH(compute_avoidance_simd)(crowd, queries, results);
}

}  // namespace maniple
#endif
