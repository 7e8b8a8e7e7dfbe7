#include "crowd/heaps.hpp"

#include <bit>
#include <ranges>

#include "base/angle.hpp"
#include "geometry/edge_sliding.hpp"

namespace maniple {
namespace {

constexpr int kOverlapsToBury = 16;
constexpr int kOverlapsToCrush = 2;
constexpr int kMinCrush = 8;  // of a body in a heap
constexpr int kMaxCrush = kBuriedCrush - 1;
constexpr float kCrushRange = 1.2F;    // of two radii, within which a crushed body passes its crush on
constexpr int kLoneDecay = 8;          // The crush of a body with nobody in that range is divided by this.
constexpr float kOutwardSpeed = 3.5F;  // m/s
constexpr float kShakePeriod = 0.25F;  // s
constexpr float kAtRest = 0.05F;       // of a body's speed

/// A point of the unit disc. The R2 sequence of Roberts (2018) spreads those of one draw evenly over it.
Vec2 scattered(Id id, std::uint64_t draw) {
  const std::uint32_t number = id.index + static_cast<std::uint32_t>(draw) * 7919U;
  const auto share = [&](std::uint32_t stride) {
    return static_cast<float>(number * stride >> 8U) / (1 << 24);
  };
  return rotation(kPi * (2 * share(0xc13fa9a9U) - 1)) * std::sqrt(share(0x91e10da5U));
}

bool overlap(const SortedCrowd& crowd, std::uint32_t a, std::uint32_t b) {
  const float least = kMinSeparation * (crowd.radius[a] + crowd.radius[b]) + kOverlapped;
  return length_squared(crowd.position(a) - crowd.position(b)) < square(least);
}

template <class Action>
void for_each_pair(const SortedCrowd& crowd, std::uint32_t index, const Action& action) {
  for (const PairRow& row : crowd.rows_of(index)) {
    if (const auto other = static_cast<std::uint32_t>(row.other[index % kBlock]); other != index)
      action(other);
  }
}

Body& body_at(Bodies& bodies, const SortedCrowd& crowd, std::uint32_t index) {
  return bodies.rows[crowd.grid.order()[index]];
}

bool may_push(const SortedCrowd& crowd, std::uint32_t pusher, std::uint32_t pushed) {
  return ((crowd.flags[pusher] | crowd.flags[pushed]) & kPlayer) == 0 && !crowd.are_enemies(pusher, pushed);
}

void raise_crush(Body& body, int crush) {
  body.crush = static_cast<std::uint8_t>(std::max<int>(body.crush, std::min(crush, kMaxCrush)));
}

void pass_crush_on(Bodies& bodies, const SortedCrowd& crowd, std::uint32_t index) {
  Body& body = body_at(bodies, crowd, index);
  const int crush = std::min<int>(body.crush, kMaxCrush);
  bool is_touching = false;
  for_each_pair(crowd, index, [&](std::uint32_t other) {
    const float touching = kCrushRange * (crowd.radius[index] + crowd.radius[other]);
    if (length_squared(crowd.position(index) - crowd.position(other)) > square(touching)) return;
    is_touching = true;
    if (may_push(crowd, index, other)) raise_crush(body_at(bodies, crowd, other), crush - 1);
  });
  body.crush = static_cast<std::uint8_t>(is_touching ? crush - 1 : crush / kLoneDecay);
}

/// The longer that a body stays in a heap, the further out the others must make room.
void crush_if_heaped(Bodies& bodies, const SortedCrowd& crowd, std::uint32_t index) {
  int overlaps = 0;
  for_each_pair(crowd, index, [&](std::uint32_t other) { overlaps += overlap(crowd, index, other) ? 1 : 0; });
  Body& body = body_at(bodies, crowd, index);
  if ((crowd.flags[index] & kPlayer) != 0) return;
  if (overlaps >= kOverlapsToCrush || body.crush > 0) raise_crush(body, std::max(body.crush + 2, kMinCrush));
}

/// A body on the rim gives way to the neighbours that are more crushed.
void head_outward(const SolverInput& input, const SortedCrowd& crowd, std::uint32_t index) {
  Bodies& bodies = input.bodies;
  Body& body = body_at(bodies, crowd, index);
  if (body.overlapped || (crowd.flags[index] & (kImmovable | kPlayer)) != 0 || is_pinned(body)) return;
  Vec2 outward;
  Id by;
  for_each_pair(crowd, index, [&](std::uint32_t other) {
    const Body& theirs = body_at(bodies, crowd, other);
    const bool is_behind = (theirs.overlapped || theirs.crush > body.crush) && may_push(crowd, other, index);
    const Vec2 away = crowd.position(index) - crowd.position(other);
    const float apart = length(away) / (crowd.radius[index] + crowd.radius[other]);
    const float closeness = std::clamp((kCrushRange - apart) / (kCrushRange - 1), 0.0F, 1.0F);
    // Those behind drive it on. It keeps its distance from those ahead, or the rim would pack solid and jam.
    outward += direction(away) * (is_behind ? 1 + closeness : closeness);
    if (is_behind) by = bodies.ids[crowd.grid.order()[other]];
  });
  if (!by) return;
  // Bodies that all press one way wedge into an arch, which only a shake brings down.
  const Row row = crowd.grid.order()[index];
  if (length_squared(flat(bodies.velocities[row])) < square(kAtRest * kOutwardSpeed))
    outward = scattered(bodies.ids[row],
                        input.clock.substep / StaggeredTimer(input.clock, kShakePeriod).substeps());
  body.push = {by, kIdlePriority, clamp_length(outward, 1) * kOutwardSpeed};
  body.gives_way = true;
}

/// Shortens a buried body's step for one bystander, and wakes that bystander if it is near.
void stop_at(SortedCrowd& crowd, std::uint32_t self, std::uint32_t other, std::vector<std::uint32_t>& woken) {
  const Vec2 offset = crowd.position(other) - crowd.position(self);
  if (length_squared(offset) >= square(crowd.reach[self] + crowd.reach[other]) ||
      !crowd.are_level(self, other))
    return;
  if ((crowd.flags[other] & kAsleep) != 0) woken.push_back(other);
  if (overlap(crowd, self, other) || crowd.is_overlapped(other)) return;
  // As in the separation guarantee, half of a gap is safe whatever the other body does.
  const float half =
      std::max(length(offset) - kMinSeparation * (crowd.radius[self] + crowd.radius[other]), 0.0F) / 2;
  if (const float closing = dot(crowd.step(self), direction(offset)); closing > half)
    crowd.set_step(self, crowd.step(self) * (half / closing));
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

void scatter(const SolverInput& input, SortedCrowd& crowd, std::uint32_t index) {
  const Row row = crowd.grid.order()[index];
  const Body& body = input.bodies.rows[row];
  const Vec2 velocity = flat(input.bodies.velocities[row]);
  const Vec2 off_wall = {crowd.wall_x[index], crowd.wall_z[index]};
  // Contacts alone never take a body out of a line along a wall.
  const bool is_on_wall = off_wall != Vec2{} && crowd.wall_gap[index] < kSkin &&
                          dot(velocity, off_wall) < kAtRest * body.params.speed;
  const bool is_still = length_squared(velocity) < square(kAtRest * body.params.speed);
  if (!is_on_wall && (body.crush != kBuriedCrush || !is_still)) return;
  const Vec2 chosen = scattered(input.bodies.ids[row], input.clock.substep) * body.params.speed;
  crowd.velocity_x[index] = chosen.x;
  crowd.velocity_z[index] = chosen.z;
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
      grid_.for_each_near(
          crowd.position(self), crowd.reach[self] + crowd.reach_nearby[self],
          [&](std::uint32_t near) { stop_at(crowd, self, bystanders_[grid_.order()[near]], lists.woken); });
    }
  }
}

void update_crush(const SolverInput& input, const SortedCrowd& crowd) {
  Bodies& bodies = input.bodies;
  for (const ChunkPairs& lists : crowd.chunks) {
    for (const std::uint32_t index : lists.crushed) pass_crush_on(bodies, crowd, index);
  }
  for (std::uint32_t block = 0; block * kBlock < crowd.count; ++block) {
    for (std::uint32_t bits = crowd.overlapped[block]; bits != 0; bits &= bits - 1)
      crush_if_heaped(bodies, crowd, block * kBlock + static_cast<std::uint32_t>(std::countr_zero(bits)));
  }
  for (const ChunkPairs& lists : crowd.chunks) {
    for (const std::uint32_t index : lists.buried) {
      Body& body = body_at(bodies, crowd, index);
      // Bodies that came into the heap together would otherwise keep together.
      if ((crowd.flags[index] & kCrushed) == 0) bodies.velocities[crowd.grid.order()[index]] = {};
      body.crush = kBuriedCrush;
      body.overlapped = true;
      body.asleep = false;
    }
  }
  for (const ChunkPairs& lists : crowd.chunks) {
    for (const std::uint32_t index : lists.crushed) head_outward(input, crowd, index);
  }
}

}  // namespace maniple
