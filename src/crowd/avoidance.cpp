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

AvoidanceResult compute_avoidance_simd(const SortedCrowd& crowd, const AvoidanceQuery& query) {
  const std::uint32_t self = query.index;
  const float speed = length(query.desired_velocity);
  const Vec2 ahead = query.desired_velocity * (1 / speed);
  const Floats zero = hn::Zero(kFloats);
  const Floats x = all(crowd.x[self]);
  const Floats z = all(crowd.z[self]);
  Ints sidestep = hn::Zero(kInts);
  Ints lane = hn::Zero(kInts);
  std::size_t oncoming_count = 0;
  Floats gap_ahead = all(query.range);

  const Vec2 centre = Vec2{crowd.x[self], crowd.z[self]} + ahead * (0.45F * query.range);
  ProximityGrid::Runs runs(crowd.grid, centre, 0.55F * query.range);
  if (query.in_formation && !has_outsider(crowd, self, runs)) return {.gap_ahead = query.range};
  for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
    for (std::uint32_t at = begin; at < end; at += lanes()) {
      // In the body's own frame: forward, and to its right.
      const Floats dx = load(crowd.x, at) - x;
      const Floats dz = load(crowd.z, at) - z;
      const Floats forward = dx * all(ahead.x) + dz * all(ahead.z);
      const Floats right = dz * all(ahead.x) - dx * all(ahead.z);
      const Floats radii = load(crowd.radius, at) + all(crowd.radius[self]);
      const auto seen =
          all_of(is_before(indices_from(at), end), all(crowd.top[self]) > load(crowd.bottom, at),
                 load(crowd.top, at) > all(crowd.bottom[self]), forward > zero,
                 dx * dx + dz * dz < all(square(query.range)));

      const Floats agreement =
          load(crowd.heading_x, at) * all(ahead.x) + load(crowd.heading_z, at) * all(ahead.z);
      const Floats vx = load(crowd.velocity_x, at);
      const Floats vz = load(crowd.velocity_z, at);
      const Floats other_forward = vx * all(ahead.x) + vz * all(ahead.z);
      const Mask has_priority =
          hn::RebindMask(kFloats, load(crowd.priority, at) > hn::Set(kInts, crowd.priority[self] - 1));
      const Mask moves_along = hn::And(agreement > all(kSameWay), other_forward > all(kMinClosingSpeed));
      const Mask precedes = query.queues ? hn::Or(has_priority, moves_along) : agreement > all(kSameWay);
      const Mask leads =
          all_of(seen, precedes, hn::Abs(right) < radii * all(query.queues ? kSameFile : kSameLane));
      gap_ahead = hn::IfThenElse(
          leads, hn::Min(gap_ahead, forward - radii + hn::Max(other_forward, zero) * all(kKeepingUp)),
          gap_ahead);
      const Floats gain = all(speed) - other_forward;
      const Floats drift = vx * all(ahead.z) - vz * all(ahead.x);
      const Floats squared = hn::Max(gain * gain + drift * drift, all(square(kMinClosingSpeed)));
      const Floats inverse = all(1) / hn::Sqrt(squared);
      const Floats time = (forward * gain + right * drift) * inverse * inverse;
      const Floats miss = (gain * right - drift * forward) * inverse;
      const Floats wanted = radii * all(kMargin);
      const auto collides = all_of(seen, squared > all(square(kMinClosingSpeed)), time > zero,
                                   time < all(kHorizon), hn::Abs(miss) < wanted);

      const auto oncoming = other_forward < all(-kMinClosingSpeed);
      const Floats bias = radii * hn::IfThenElse(oncoming, all(kHeadOnTie),
                                                 all(query.passes_left ? -kKeepRight : kKeepRight));
      const Floats aside = hn::IfThenElse(miss < bias, miss + wanted, miss - wanted);
      const Floats share = hn::IfThenElse(oncoming, all(kOncomingShare), all(1));
      const Floats sideways = aside * share * gain * inverse / hn::Max(time - all(kReaction), all(kMinTime));
      const Mask abreast = hn::And(seen, hn::Abs(right) < radii * all(kLaneWidth));
      const Floats side = hn::Min(hn::Max(right * all(0.5F / crowd.radius[self]), all(-1)), all(1));
      const Floats pull = side * other_forward * all(kLanePull);
      sidestep = sidestep + hn::ConvertTo(kInts, hn::IfThenElseZero(collides, sideways * all(kFixedPoint)));
      lane = lane + hn::ConvertTo(kInts, hn::IfThenElseZero(abreast, pull * all(kFixedPoint)));
      const Mask squadmate =
          hn::RebindMask(kFloats, load(crowd.squad, at) == hn::Set(kInts, crowd.squad[self]));
      oncoming_count += hn::CountTrue(kFloats, all_of(seen, hn::Not(squadmate), agreement < all(-kSameWay)));
    }
  }
  if (oncoming_count >= kCounterflow) sidestep = sidestep + lane;
  return {static_cast<float>(hn::GetLane(hn::SumOfLanes(kInts, sidestep))) / kFixedPoint,
          hn::GetLane(hn::MinOfLanes(kFloats, gap_ahead)), oncoming_count >= kCounterflow};
}

}  // namespace maniple::HWY_NAMESPACE::wide

namespace maniple::HWY_NAMESPACE {
using wide::compute_avoidance_simd;
}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(compute_avoidance_simd);

AvoidanceResult compute_avoidance(const SortedCrowd& crowd, const AvoidanceQuery& query) {
  return HWY_DYNAMIC_DISPATCH(compute_avoidance_simd)(crowd, query);
}

}  // namespace maniple
#endif
