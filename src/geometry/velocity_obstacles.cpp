#include "geometry/velocity_obstacles.hpp"

#include <algorithm>
#include <array>

#include "base/angle.hpp"
#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/velocity_obstacles.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr float kSlowRing = 0.5F;     // of the maximum speed
constexpr float kFastRing = 1.7F;     // times the escape velocity
constexpr float kWallHorizon = 0.6F;  // of the horizon
// The cost of deviating from `last`, relative to deviating from `desired`.
constexpr float kChangeWeight = 0.15F;
constexpr std::size_t kDirections = 12;
constexpr std::size_t kRingSamples = 2 * kDirections;
constexpr std::size_t kSamples = 32;  // The spare ones repeat the standstill.

using Column = std::array<float, kSamples>;

/// The turns from the escape velocity to the samples on the rings, each twice: for the slow ring and the
/// fast.
struct Turns {
  Column x{};
  Column z{};
  Column is_fast{};
};

constexpr Turns kTurns = [] {
  Turns turns;
  for (std::size_t i = 0; i < kRingSamples; ++i) {
    const std::size_t spoke = i / 2;
    const Vec2 turn = rotation(wrapped(2 * kPi * static_cast<float>(spoke) / kDirections));
    turns.x[4 + i] = turn.x;
    turns.z[4 + i] = turn.z;
    turns.is_fast[4 + i] = static_cast<float>(i % 2);
  }
  return turns;
}();

Vec2 choose_velocity_simd(const VelocityQuery& query) {
  constexpr hn::CappedTag<float, 16> kFloats;
  using Floats = hn::Vec<std::remove_const_t<decltype(kFloats)>>;
  const auto all = [&](float value) HWY_ATTR { return hn::Set(kFloats, value); };
  const auto length_of = [](Floats x, Floats z) HWY_ATTR { return hn::Sqrt(x * x + z * z); };
  const Floats zero = hn::Zero(kFloats);
  const Vec2 slow = clamp_length(query.escape, query.speed * kSlowRing);
  const Vec2 fast = clamp_length(query.escape * kFastRing, query.speed);

  Column xs{};
  Column zs{};
  Column costs{};
  Floats least = all(std::numeric_limits<float>::max());
  for (std::size_t at = 0; at < kSamples; at += hn::Lanes(kFloats)) {
    // The first four samples are the desired velocity, the last one, the standstill, and half the desired
    // one.
    const Floats number = hn::Iota(kFloats, static_cast<float>(at));
    const auto sample = [&](Floats on_ring, float desired, float last) HWY_ATTR {
      const Floats others = hn::IfThenElse(number == all(3), all(desired / 2), on_ring);
      return hn::IfThenElse(number == zero, all(desired),
                            hn::IfThenElse(number == all(1), all(last), others));
    };
    const auto is_fast = hn::LoadU(kFloats, &kTurns.is_fast[at]) > zero;
    const Floats ring_x = hn::IfThenElse(is_fast, all(fast.x), all(slow.x));
    const Floats ring_z = hn::IfThenElse(is_fast, all(fast.z), all(slow.z));
    const Floats turn_x = hn::LoadU(kFloats, &kTurns.x[at]);
    const Floats turn_z = hn::LoadU(kFloats, &kTurns.z[at]);
    Floats x = sample(ring_x * turn_x - ring_z * turn_z, query.desired.x, query.last.x);
    Floats z = sample(ring_z * turn_x + ring_x * turn_z, query.desired.z, query.last.z);

    // Twice, since sliding along one wall of a corner leads into the other.
    for (int pass = 0; pass < 2; ++pass) {
      for (const auto& [normal, gap] : query.walls) {
        const Floats excess = hn::Max(
            hn::Neg(x * all(normal.x) + z * all(normal.z)) - all(gap / (kWallHorizon * query.horizon)), zero);
        x = x + excess * all(normal.x);
        z = z + excess * all(normal.z);
      }
    }

    Floats cost = length_of(x - all(query.desired.x), z - all(query.desired.z)) +
                  all(kChangeWeight) * length_of(x - all(query.last.x), z - all(query.last.z));
    for (const MovingDisc& disc : query.discs) {
      const Floats relative_x = x - all(disc.velocity.x);
      const Floats relative_z = z - all(disc.velocity.z);
      const Floats closing =
          hn::Max(hn::Neg(all(disc.away.x) * relative_x + all(disc.away.z) * relative_z), zero);
      const Floats time = hn::Min(closing / (relative_x * relative_x + relative_z * relative_z + all(kTiny)),
                                  all(query.horizon));
      const Floats nearest =
          length_of(all(disc.away.x) + relative_x * time, all(disc.away.z) + relative_z * time);
      cost = cost + all(disc.weight) * hn::Max(all(disc.touching) - nearest, zero);
    }
    hn::StoreU(x, kFloats, &xs[at]);
    hn::StoreU(z, kFloats, &zs[at]);
    hn::StoreU(cost, kFloats, &costs[at]);
    least = hn::Min(least, cost);
  }

  // The first of the cheapest.
  least = hn::MinOfLanes(kFloats, least);
  Floats best = all(kSamples - 1);
  for (std::size_t at = 0; at < kSamples; at += hn::Lanes(kFloats))
    best = hn::IfThenElse(hn::LoadU(kFloats, &costs[at]) == least,
                          hn::Min(best, hn::Iota(kFloats, static_cast<float>(at))), best);
  const auto chosen = static_cast<std::size_t>(hn::GetLane(hn::MinOfLanes(kFloats, best)));
  return {xs[chosen], zs[chosen]};
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {
namespace {

constexpr float kSameNormal = 0.99F;  // cosine
constexpr float kOnTheEdge = 1e-3F;   // m

}  // namespace

void find_walls(std::span<const Edge> edges, Vec3 from, float reach, std::vector<WallLimit>& walls) {
  walls.clear();
  for (const Edge& edge : edges) {
    const Vec2 to_edge = to_segment(from, edge.from, edge.to);
    const float gap = length(to_edge);
    if (gap > reach) continue;
    const Vec2 inward = right_of(direction(offset_xz(edge.from, edge.to)));
    if (dot(to_edge, inward) > kOnTheEdge) continue;  // the far side of a wall
    const WallLimit wall = {gap > kOnTheEdge ? to_edge * (-1 / gap) : inward, gap};
    const auto parallel = std::ranges::find_if(
        walls, [&](const WallLimit& other) { return dot(other.normal, wall.normal) > kSameNormal; });
    if (parallel == walls.end()) {
      walls.push_back(wall);
    } else if (wall.gap < parallel->gap) {
      *parallel = wall;
    }
  }
}

HWY_EXPORT(choose_velocity_simd);

Vec2 choose_velocity(const VelocityQuery& query) { return HWY_DYNAMIC_DISPATCH(choose_velocity_simd)(query); }

}  // namespace maniple
#endif
