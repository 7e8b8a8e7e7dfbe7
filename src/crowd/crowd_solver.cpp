#include "crowd/crowd_solver.hpp"

#include <algorithm>
#include <utility>

#include "crowd/contact_pairs.hpp"
#include "crowd/contact_solver.hpp"
#include "crowd/gather_bodies.hpp"
#include "crowd/heaps.hpp"
#include "crowd/locomotion.hpp"
#include "crowd/priority_inheritance.hpp"
#include "crowd/shields.hpp"

namespace maniple {
namespace {

constexpr int kMinSubstepRate = 30;  // per second
constexpr int kIterations = 6;
constexpr float kQuantaPerStep = 32500;  // quanta in the longest step, which must fit in 16 bits

constexpr float kPushRange = 3;  // of its radius, within which a body looks for those that push it

/// Widens the searches of the bodies near each large one, so that no other search has to allow for it.
void announce_large_bodies(SortedCrowd& crowd) {
  for (const ChunkPairs& lists : crowd.chunks) {
    for (const std::uint32_t large : lists.large) {
      const float reach = crowd.reach[large];
      // A body that is larger still will find this one.
      crowd.grid.for_each_near(
          crowd.position(large), reach + std::max(reach, kPushRange * crowd.typical_reach),
          [&](std::uint32_t other) {
            const float range = reach + std::max(crowd.reach[other], kPushRange * crowd.radius[other]);
            if (length_squared(crowd.position(other) - crowd.position(large)) < square(range))
              crowd.reach_nearby[other] = std::max(crowd.reach_nearby[other], reach);
          });
    }
  }
}

}  // namespace

int substeps_in_tick(const CrowdStats& stats, int tick_rate) {
  const int substep_rate = std::max(kMinSubstepRate, ceil_to_int(stats.typical_speed / kMaxStep));
  return (substep_rate + tick_rate - 1) / tick_rate;
}

void CrowdSolver::move(const SolverInput& input, const ParallelFor& parallel_for) {
  const auto in_chunks = [&](const auto& task) { for_each_chunk(parallel_for, input.bodies.size(), task); };
  sort(input);
  in_chunks([&](const Chunk& chunk) { gather_bodies(input, crowd_, boundaries_[chunk.number], chunk); });
  announce_large_bodies(crowd_);
  in_chunks([&](const Chunk& chunk) {
    update_avoidance(input, crowd_, chunk);
    find_pairs(crowd_, chunk);
    inherit_priorities(input, crowd_, chunk);
    relax_contacts(crowd_, chunk);
  });
  const auto is_tight = [](const ChunkPairs& pairs) { return !pairs.tight_blocks.empty(); };
  for (int iteration = kLocalIterations;
       iteration < kIterations && std::ranges::any_of(crowd_.chunks, is_tight); ++iteration) {
    std::swap(crowd_.current, crowd_.next);
    in_chunks([&](const Chunk& chunk) { relax_tight_contacts(crowd_, chunk); });
  }
  in_chunks([&](const Chunk& chunk) { slide_past_bodies(crowd_, chunk); });
  std::swap(crowd_.step_x, crowd_.velocity_x);
  std::swap(crowd_.step_z, crowd_.velocity_z);
  slide_along_shields(input, crowd_);
  in_chunks([&](const Chunk& chunk) { boundaries_[chunk.number].slide(input.bodies, crowd_); });
  stop_at_shields(input, crowd_);
  heaps_.stop_at_bystanders(crowd_);
  in_chunks([&](const Chunk& chunk) { find_crowded(crowd_, chunk); });
  separation_.enforce(crowd_);
  separate_from_hosted(parallel_for);
  in_chunks([&](const Chunk& rows) { apply_steps(input, crowd_, rows); });
  sweeper_.finish_steps(input, crowd_);
  update_crush(input, crowd_);
  for (const ChunkPairs& pairs : crowd_.chunks) {
    for (const std::uint32_t index : pairs.woken)
      input.bodies.rows[crowd_.grid.order()[index]].asleep = false;
  }
}

/// Enforces separation again as if hosted bodies stood still. The host may not take the step that it is
/// given, so no simulated body may rely on that step to make room.
void CrowdSolver::separate_from_hosted(const ParallelFor& parallel_for) {
  hosted_.clear();
  for (const ChunkPairs& lists : crowd_.chunks) {
    for (const std::uint32_t index : lists.hosted) hosted_.emplace_back(index, crowd_.step(index));
  }
  if (hosted_.empty() || hosted_.size() == crowd_.count) return;
  for (const auto& [index, step] : hosted_) crowd_.set_step(index, {});
  for_each_chunk(parallel_for, crowd_.count, [&](const Chunk& chunk) { find_crowded(crowd_, chunk); });
  separation_.enforce(crowd_);
  for (const auto& [index, step] : hosted_) crowd_.set_step(index, step);
}

void CrowdSolver::sort(const SolverInput& input) {
  const CrowdStats& stats = input.bodies.stats();
  const float dt = input.clock.substep_length;
  if (crowd_.count != input.bodies.size()) {
    for (LocalBoundary& boundary : boundaries_) boundary.clear(crowd_);
  }
  crowd_.resize(input.bodies.size());
  crowd_.max_reach = reach_of(stats.max_radius, stats.max_speed * dt);
  crowd_.typical_reach = reach_of(stats.typical_radius, stats.typical_speed * dt);
  crowd_.quantum = std::min(stats.max_speed * dt, kMaxStep) / kQuantaPerStep;
  // A body's first step from rest shrinks with the square of the substep's length.
  crowd_.min_step = kMinSpeed * dt * std::min(dt * kMinSubstepRate, 1.0F);
  crowd_.grid.sort(input.bodies.positions, 2 * reach_of(stats.mean_radius, stats.mean_speed * dt));
  boundaries_.resize(crowd_.chunks.size());
}

}  // namespace maniple
