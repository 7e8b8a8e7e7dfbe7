#include "crowd/heaps.hpp"

#include <bit>
#include <ranges>

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr int kOverlapsToBury = 16;
constexpr int kOverlapsToCrush = 3;
constexpr int kMinCrush = 8;  // of a body in a heap
constexpr int kMaxCrush = kBuriedCrush - 1;
constexpr float kCrushGap = 0.1F;  // of its radius, within which a crushed body passes its crush on
constexpr float kAtRest = 0.05F;   // of a body's speed

bool overlap(const SortedCrowd& crowd, std::uint32_t a, std::uint32_t b) {
  const float least = kMinSeparation * (crowd.radius[a] + crowd.radius[b]) + kOverlapped;
  return length_squared(crowd.position(a) - crowd.position(b)) < square(least);
}

/// Calls `action(other, hard_gap)` for each of a body's pairs.
template <class Action>
void for_each_pair(const SortedCrowd& crowd, std::uint32_t index, const Action& action) {
  for (const PairRow& row : crowd.rows_of(index)) {
    const auto other = static_cast<std::uint32_t>(row.other[index % kBlock]);
    if (other != index) action(other, row.hard_gap[index % kBlock]);
  }
}

}  // namespace

bool is_buried(const SortedCrowd& crowd, std::uint32_t index) {
  int overlaps = 0;
  const auto is_last = [&](std::uint32_t other) {
    return other != index && overlap(crowd, index, other) && crowd.are_level(index, other) &&
           ++overlaps == kOverlapsToBury;
  };
  // The body's own cell comes first, since a run may begin with another heap.
  for (const float reach : {0.0F, crowd.radius[index] + crowd.reach_nearby[index]}) {
    overlaps = 0;
    ProximityGrid::Runs runs(crowd.grid, crowd.position(index), reach);
    for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
      if (std::ranges::any_of(std::views::iota(begin, end), is_last)) return true;
    }
  }
  return false;
}

Vec2 scatter_velocity(const SolverInput& input, Row row) {
  const Body& body = input.bodies.rows[row];
  const Vec2 velocity = flat(input.bodies.velocities[row]);
  if (length_squared(velocity) > square(kAtRest * body.params.speed) && body.wall_distance > 0)
    return velocity;
  // The R2 sequence of Roberts (2018) spreads the velocities evenly over a disc, so the heap swells evenly.
  const std::uint32_t number =
      input.bodies.ids[row].index + static_cast<std::uint32_t>(input.clock.substep) * 7919U;
  const auto share = [&](std::uint32_t stride) {
    return static_cast<float>(number * stride >> 8U) / (1 << 24);
  };
  return rotation(kPi * (2 * share(0xc13fa9a9U) - 1)) * (body.params.speed * std::sqrt(share(0x91e10da5U)));
}

void HeapBarrier::stop_at_bystanders(SortedCrowd& crowd) {
  if (std::ranges::all_of(crowd.chunks, [](const ChunkPairs& lists) { return lists.buried.empty(); })) return;
  for (const ChunkPairs& lists : crowd.chunks) {
    for (const std::uint32_t index : lists.buried) crowd.flags[index] |= kBuried;
  }
  bystanders_.clear();
  points_.clear();
  for (std::uint32_t index = 0; index < crowd.count; ++index) {
    if ((crowd.flags[index] & kBuried) != 0) continue;
    bystanders_.push_back(index);
    points_.push_back(with_y(crowd.position(index)));
  }
  grid_.sort(points_, 2 * crowd.typical_reach);
  for (ChunkPairs& lists : crowd.chunks) {
    for (const std::uint32_t self : lists.buried) {
      const Vec2 here = crowd.position(self);
      grid_.for_each_near(here, crowd.reach[self] + crowd.reach_nearby[self], [&](std::uint32_t near) {
        const std::uint32_t other = bystanders_[grid_.order()[near]];
        const Vec2 offset = crowd.position(other) - here;
        if (length_squared(offset) >= square(crowd.reach[self] + crowd.reach[other]) ||
            !crowd.are_level(self, other))
          return;
        if ((crowd.flags[other] & kAsleep) != 0) lists.woken.push_back(other);
        if (overlap(crowd, self, other) || (crowd.flags[other] & kCrushed) != 0) return;
        // As in the separation guarantee, half of a gap is safe whatever the other body does.
        const float half =
            std::max(length(offset) - kMinSeparation * (crowd.radius[self] + crowd.radius[other]), 0.0F) / 2;
        if (const float closing = dot(crowd.step(self), direction(offset)); closing > half)
          crowd.set_step(self, crowd.step(self) * (half / closing));
      });
    }
  }
}

void update_crush(Bodies& bodies, const SortedCrowd& crowd) {
  const auto body_at = [&](std::uint32_t index) -> Body& { return bodies.rows[crowd.grid.order()[index]]; };
  const auto raise = [](Body& body, int crush) {
    body.crush = static_cast<std::uint8_t>(std::max<int>(body.crush, std::min(crush, kMaxCrush)));
  };
  for (const ChunkPairs& lists : crowd.chunks) {
    for (const std::uint32_t index : lists.crushed) {
      Body& body = body_at(index);
      const int crush = body.crush == kBuriedCrush ? kMaxCrush : body.crush;
      bool is_touching = false;
      for_each_pair(crowd, index, [&](std::uint32_t other, float gap) {
        if (gap > kCrushGap * crowd.radius[index] && !overlap(crowd, index, other)) return;
        is_touching = true;
        raise(body_at(other), crush - 1);
      });
      body.crush = static_cast<std::uint8_t>(is_touching ? crush - 1 : crush / 2);
    }
  }
  for (std::uint32_t block = 0; block * kBlock < crowd.count; ++block) {
    for (std::uint32_t bits = crowd.overlapped[block]; bits != 0; bits &= bits - 1) {
      const std::uint32_t index = block * kBlock + static_cast<std::uint32_t>(std::countr_zero(bits));
      int overlaps = 0;
      for_each_pair(crowd, index, [&](std::uint32_t other, float /*gap*/) {
        overlaps += overlap(crowd, index, other) ? 1 : 0;
      });
      // The longer an overlap lasts, the further out bodies must slide.
      Body& body = body_at(index);
      if (overlaps >= kOverlapsToCrush || body.crush > 0) raise(body, std::max(body.crush + 2, kMinCrush));
    }
  }
  for (const ChunkPairs& lists : crowd.chunks) {
    for (const std::uint32_t index : lists.buried) {
      Body& body = body_at(index);
      body.crush = kBuriedCrush;
      body.overlapped = true;
      body.asleep = false;
    }
  }
}

}  // namespace maniple
