#include "geometry/exact_assignment.hpp"

#include <span>

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/exact_assignment.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kPadding = 8;

/// The cost of a pair, without the terms that are the same for every assignment.
HWY_INLINE float cost(const ExactAssignment& task, std::uint32_t agent, std::uint32_t slot) {
  return -(task.x[slot] * task.agents[agent].x + task.z[slot] * task.agents[agent].z);
}

/// Relaxes each open slot's distance through this agent. Returns the nearest slot, or the first of a tie.
HWY_INLINE std::uint32_t relax(ExactAssignment& task, std::uint32_t agent, float so_far) {
  const hn::CappedTag<float, kPadding> floats;
  const hn::CappedTag<std::int32_t, kPadding> ints;
  const auto x = hn::Set(floats, task.agents[agent].x);
  const auto z = hn::Set(floats, task.agents[agent].z);
  auto least = hn::Set(floats, AugmentingPaths<float>::kUnreached);
  auto nearest = hn::Zero(ints);
  auto slots = hn::Iota(ints, 0);
  const float* const xs = task.x.data();
  const float* const zs = task.z.data();
  const float* const prices = task.paths.price.data();
  const float* const closed_flags = task.paths.closed.data();
  float* const distances = task.paths.distance.data();
  std::int32_t* const came_from = task.paths.came_from.data();
  for (std::size_t at = 0, end = task.x.size(); at < end; at += hn::Lanes(floats)) {
    const auto closed = hn::LoadU(floats, closed_flags + at);
    const auto through = hn::LoadU(floats, prices + at) -
                         (hn::LoadU(floats, xs + at) * x + hn::LoadU(floats, zs + at) * z) +
                         (closed + hn::Set(floats, so_far));
    const auto was = hn::LoadU(floats, distances + at);
    const auto shortest = hn::Min(was, through);
    hn::StoreU(shortest, floats, distances + at);
    hn::StoreU(
        hn::IfThenElse(hn::RebindMask(ints, through < was), hn::Set(ints, static_cast<std::int32_t>(agent)),
                       hn::LoadU(ints, came_from + at)),
        ints, came_from + at);
    nearest = hn::IfThenElse(hn::RebindMask(ints, shortest + closed < least), slots, nearest);
    least = hn::Min(least, shortest + closed);
    slots = slots + hn::Set(ints, static_cast<std::int32_t>(hn::Lanes(floats)));
  }
  const auto is_least = hn::RebindMask(ints, least == hn::MinOfLanes(floats, least));
  return static_cast<std::uint32_t>(
      hn::GetLane(hn::MinOfLanes(ints, hn::IfThenElse(is_least, nearest, slots))));
}

/// Translating either set does not change the best assignment. With both centred, each soldier of a block
/// that only translates is nearest to its own slot, so every search ends at once.
HWY_INLINE void centre(std::vector<Vec2>& points) {
  const Vec2 origin = points.front();
  Vec2 mean;
  for (const Vec2 point : points) mean += (point - origin) * (1 / static_cast<float>(points.size()));
  for (Vec2& point : points) point = point - origin - mean;
}

struct Moments {
  float xx = 0;
  float xz = 0;
  float zz = 0;
};

/// The covariance of centred points, slightly inflated so that collinear points still have an inverse.
HWY_INLINE Moments moments_of(std::span<const Vec2> points) {
  Moments sum;
  for (const Vec2 point : points)
    sum = {sum.xx + point.x * point.x, sum.xz + point.x * point.z, sum.zz + point.z * point.z};
  const float share = 1 / static_cast<float>(points.size());
  const float more = 0.002F * share * (sum.xx + sum.zz) + 0.01F;
  return {sum.xx * share + more, sum.xz * share, sum.zz * share + more};
}

/// Any initial prices lead to the same answer. These are the final prices if the slots are a linear stretch
/// of the agents, and so keep the searches short.
HWY_INLINE Moments initial_prices(const ExactAssignment& task) {
  const Moments from = moments_of(task.agents);
  const Moments to = moments_of(task.slots);
  const float to_area = to.xx * to.zz - to.xz * to.xz;
  const float root = std::sqrt((from.xx * from.zz - from.xz * from.xz) * to_area);
  const float scale = 0.5F / std::sqrt(from.xx * to.xx + 2 * from.xz * to.xz + from.zz * to.zz + 2 * root);
  const float inverse = root / to_area;
  return {(from.xx + inverse * to.zz) * scale, (from.xz - inverse * to.xz) * scale,
          (from.zz + inverse * to.xx) * scale};
}

std::uint64_t solve_simd(ExactAssignment& task) {
  const std::size_t count = task.slots.size();
  const std::size_t padded = (count + kPadding - 1) / kPadding * kPadding;
  centre(task.agents);
  centre(task.slots);
  task.x.assign(padded, 0);
  task.z.assign(padded, 0);
  task.paths.reset(count, count, padded - count);
  const Moments prices = initial_prices(task);
  for (std::size_t slot = 0; slot < count; ++slot) {
    const Vec2 at = task.slots[slot];
    task.x[slot] = at.x;
    task.z[slot] = at.z;
    task.paths.price[slot] = prices.xx * at.x * at.x + 2 * prices.xz * at.x * at.z + prices.zz * at.z * at.z;
  }
  std::uint64_t searches = 0;
  // Rows are added in a scattered order. Rank by rank, each would displace the same long chain of agents.
  constexpr std::uint64_t kScatter = 2654435761;  // A prime.
  for (std::uint64_t i = 0; i < count; ++i) {
    task.paths.add_row(
        static_cast<std::uint32_t>(i * kScatter % count),
        [&](std::uint32_t agent, std::uint32_t slot) HWY_ATTR { return cost(task, agent, slot); },
        [&](std::uint32_t agent, float offset) HWY_ATTR { return relax(task, agent, offset); });
    searches += task.paths.visited.size() + 1;
  }
  return searches * count;
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(solve_simd);

std::uint64_t ExactAssignment::solve() { return slots.empty() ? 0 : HWY_DYNAMIC_DISPATCH(solve_simd)(*this); }

}  // namespace maniple
#endif
