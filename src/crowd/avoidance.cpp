#include "crowd/avoidance.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/avoidance.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "crowd/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE {

constexpr float kHorizon = 1.5F;         // s
constexpr float kSoonest = 0.2F;         // s; a nearer meeting is no more urgent
constexpr float kSlowestClosing = 0.5F;  // m/s
constexpr float kMargin = 1.1F;          // of two radii, to pass at
constexpr float kKeepRight = 0.25F;      // of two radii; within this of a dead-centre meeting, both go right
constexpr float kHeadOnTie = 0.03F;      // the same for oncoming bodies, whose files would else cross to pass
constexpr float kReaction = 0.1F;        // s that a sidestep takes to get going
constexpr float kOncomingShare = 0.6F;   // of a sidestep; the other is taking one too
constexpr float kSameFile = 1.15F;   // of two radii, to either side, in which a body is followed in a queue
constexpr float kSameLane = 0.7F;    // and in a street
constexpr float kSameWay = 0.5F;     // cosine
constexpr float kKeepingUp = 0.15F;  // s of a leader's own walking that count as room behind it
// Against a stream, a body drifts behind those who go its way and from before those who do not. Lanes form
// in a second or two, where sidesteps alone leave two armies in a scrum.
constexpr std::size_t kCounterflow = 2;  // oncoming bodies in sight
constexpr float kLaneWidth = 2;          // of two radii, to either side
constexpr float kLanePull = 0.4F;        // of the other's speed
constexpr float kFixedPoint = 4096;      // Whole numbers add up alike in any order.

HWY_INLINE bool has_stranger(const SortedCrowd& crowd, std::uint32_t self, ProximityGrid::Runs runs) {
  for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
    for (std::uint32_t at = begin; at < end; at += lanes()) {
      const auto comrade = load(crowd.squad, at) == hn::Set(kInts, crowd.squad[self]);
      if (!hn::AllFalse(kInts, hn::AndNot(comrade, hn::FirstN(kInts, end - at)))) return true;
    }
  }
  return false;
}

AvoidanceResult look_ahead_lanes(const SortedCrowd& crowd, const AvoidanceQuery& look) {
  const std::uint32_t self = look.index;
  const float speed = length(look.desired_velocity);
  const Vec2 ahead = look.desired_velocity * (1 / speed);
  const Floats zero = hn::Zero(kFloats);
  const Floats x = all(crowd.x[self]);
  const Floats z = all(crowd.z[self]);
  Ints dodge = hn::Zero(kInts);
  Ints lane = hn::Zero(kInts);
  std::size_t against = 0;
  Floats headroom = all(look.range);

  const Vec2 centre = Vec2{crowd.x[self], crowd.z[self]} + ahead * (0.45F * look.range);
  ProximityGrid::Runs runs(crowd.grid, centre, 0.55F * look.range);
  if (look.in_formation && !has_stranger(crowd, self, runs)) return {.gap_ahead = look.range};
  for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
    for (std::uint32_t at = begin; at < end; at += lanes()) {
      // In the walker's own frame: forward, and to its right.
      const Floats dx = load(crowd.x, at) - x;
      const Floats dz = load(crowd.z, at) - z;
      const Floats forward = dx * all(ahead.x) + dz * all(ahead.z);
      const Floats right = dz * all(ahead.x) - dx * all(ahead.z);
      const Floats radii = load(crowd.radius, at) + all(crowd.radius[self]);
      const auto seen = all_of(hn::FirstN(kFloats, end - at), on_same_storey(crowd, self, at), forward > zero,
                               dx * dx + dz * dz < all(square(look.range)));

      const Floats agreement =
          load(crowd.heading_x, at) * all(ahead.x) + load(crowd.heading_z, at) * all(ahead.z);
      const Floats vx = load(crowd.velocity_x, at);
      const Floats vz = load(crowd.velocity_z, at);
      const Floats its_forward = vx * all(ahead.x) + vz * all(ahead.z);
      const Mask outranks =
          hn::RebindMask(kFloats, load(crowd.priority, at) > hn::Set(kInts, crowd.priority[self] - 1));
      const Mask goes_on = hn::And(agreement > all(kSameWay), its_forward > all(kSlowestClosing));
      const Mask precedes = look.queues ? hn::Or(outranks, goes_on) : agreement > all(kSameWay);
      const Mask leads =
          all_of(seen, precedes, hn::Abs(right) < radii * all(look.queues ? kSameFile : kSameLane));
      headroom = hn::IfThenElse(
          leads, hn::Min(headroom, forward - radii + hn::Max(its_forward, zero) * all(kKeepingUp)), headroom);
      const Floats gain = all(speed) - its_forward;
      const Floats drift = vx * all(ahead.z) - vz * all(ahead.x);
      const Floats squared = hn::Max(gain * gain + drift * drift, all(square(kSlowestClosing)));
      const Floats inverse = all(1) / hn::Sqrt(squared);
      const Floats time = (forward * gain + right * drift) * inverse * inverse;
      const Floats miss = (gain * right - drift * forward) * inverse;
      const Floats wanted = radii * all(kMargin);
      const auto meets = all_of(seen, squared > all(square(kSlowestClosing)), time > zero,
                                time < all(kHorizon), hn::Abs(miss) < wanted);

      const auto oncoming = its_forward < all(-kSlowestClosing);
      const Floats bias =
          radii * hn::IfThenElse(oncoming, all(kHeadOnTie), all(look.passes_left ? -kKeepRight : kKeepRight));
      const Floats aside = hn::IfThenElse(miss < bias, miss + wanted, miss - wanted);
      const Floats share = hn::IfThenElse(oncoming, all(kOncomingShare), all(1));
      const Floats sideways = aside * share * gain * inverse / hn::Max(time - all(kReaction), all(kSoonest));
      const Mask abreast = hn::And(seen, hn::Abs(right) < radii * all(kLaneWidth));
      const Floats side = hn::Min(hn::Max(right * all(0.5F / crowd.radius[self]), all(-1)), all(1));
      const Floats pull = side * its_forward * all(kLanePull);
      dodge = dodge + hn::ConvertTo(kInts, hn::IfThenElseZero(meets, sideways * all(kFixedPoint)));
      lane = lane + hn::ConvertTo(kInts, hn::IfThenElseZero(abreast, pull * all(kFixedPoint)));
      const Mask comrade =
          hn::RebindMask(kFloats, load(crowd.squad, at) == hn::Set(kInts, crowd.squad[self]));
      against += hn::CountTrue(kFloats, all_of(seen, hn::Not(comrade), agreement < all(-kSameWay)));
    }
  }
  if (against >= kCounterflow) dodge = dodge + lane;
  return {static_cast<float>(hn::GetLane(hn::SumOfLanes(kInts, dodge))) / kFixedPoint,
          hn::GetLane(hn::MinOfLanes(kFloats, headroom)), against >= kCounterflow};
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(look_ahead_lanes);

AvoidanceResult compute_avoidance(const SortedCrowd& crowd, const AvoidanceQuery& look) {
  return HWY_DYNAMIC_DISPATCH(look_ahead_lanes)(crowd, look);
}

}  // namespace maniple
#endif
