#include "crowd/crowd_solver.hpp"

#include <algorithm>
#include <utility>

#include "crowd/contact_pairs.hpp"
#include "crowd/contact_solver.hpp"
#include "crowd/load_bodies.hpp"
#include "crowd/locomotion.hpp"
#include "crowd/priority_inheritance.hpp"
#include "crowd/shields.hpp"

namespace maniple {
namespace {

constexpr int kLeastBeatRate = 30;       // a second
constexpr float kLongestStride = 0.35F;  // m
constexpr int kIterations = 6;
constexpr float kRoughSteps = 32000;  // quanta in the longest stride, which must fit in 16 bits

float reach_of(float radius, float stride) { return radius * (1 + kComfortMargin) + stride; }

}  // namespace

int substeps_in_tick(const CrowdStats& gauge, int tick_rate) {
  const int beat_rate = std::max(kLeastBeatRate, ceil_to_int(gauge.max_speed / kLongestStride));
  return (beat_rate + tick_rate - 1) / tick_rate;
}

void CrowdSolver::move(const SolverInput& beat, const ParallelFor& parallel_for) {
  const auto in_chunks = [&](const auto& task) { for_each_chunk(parallel_for, beat.bodies.size(), task); };
  sort(beat);
  in_chunks([&](const Chunk& places) { load_bodies(beat, crowd_, walls_[places.number], places); });
  in_chunks([&](const Chunk& places) {
    update_avoidance(beat, crowd_, places);
    find_pairs(crowd_, places);
    inherit_priorities(beat, crowd_, places);
    relax_contacts(crowd_, places);
  });
  for (int iteration = 1; iteration < kIterations; ++iteration) {
    std::swap(crowd_.packed_steps, crowd_.next_packed_steps);
    in_chunks([&](const Chunk& places) { relax_contacts(crowd_, places); });
  }
  in_chunks([&](const Chunk& places) { slide_past_bodies(crowd_, places); });
  std::swap(crowd_.step_x, crowd_.velocity_x);
  std::swap(crowd_.step_z, crowd_.velocity_z);
  slide_along_shields(beat, crowd_);
  in_chunks([&](const Chunk& places) { walls_[places.number].slide(beat.bodies, crowd_); });
  stop_at_shields(beat, crowd_);
  in_chunks([&](const Chunk& places) { find_crowded(crowd_, places); });
  solidity_.enforce(crowd_);
  distrust_hosted(parallel_for);
  in_chunks([&](const Chunk& rows) { apply_steps(beat, crowd_, rows); });
  for (const ChunkPairs& pairs : crowd_.chunks) {
    for (const std::uint32_t place : pairs.woken) beat.bodies.rows[crowd_.grid.order()[place]].asleep = false;
  }
}

/// A host may not take the step that it is given, so no simulated body counts on that step to make room.
void CrowdSolver::distrust_hosted(const ParallelFor& parallel_for) {
  hosted_.clear();
  for (const ChunkPairs& lists : crowd_.chunks) {
    for (const std::uint32_t place : lists.hosted) hosted_.emplace_back(place, crowd_.step(place));
  }
  if (hosted_.empty() || hosted_.size() == crowd_.count) return;
  for (const auto& [place, step] : hosted_) crowd_.set_step(place, {});
  for_each_chunk(parallel_for, crowd_.count, [&](const Chunk& places) { find_crowded(crowd_, places); });
  solidity_.enforce(crowd_);
  for (const auto& [place, step] : hosted_) crowd_.set_step(place, step);
}

void CrowdSolver::sort(const SolverInput& beat) {
  const CrowdStats& gauge = beat.bodies.stats();
  const float dt = beat.clock.substep_length;
  const float furthest = reach_of(gauge.max_radius, gauge.max_speed * dt);
  float longest_sight = avoidance_range_of(gauge.max_radius, gauge.max_speed);
  for (const Shield& shield : beat.shields)
    longest_sight = std::max(longest_sight, shield.width / 2 + furthest);
  crowd_.resize(beat.bodies.size());
  crowd_.max_reach = furthest;
  crowd_.quantum = gauge.max_speed * dt / kRoughSteps;
  // In shorter beats a walker's first step is smaller by the square.
  crowd_.min_step = kMinSpeed * dt * std::min(dt * kLeastBeatRate, 1.0F);
  const float usual = reach_of(gauge.mean_radius, gauge.mean_speed * dt);
  crowd_.grid.sort(beat.bodies.positions,
                   std::max(2 * usual, std::max(2 * furthest, longest_sight) / ProximityGrid::kMaxReach));
  walls_.resize(crowd_.chunks.size());
}

}  // namespace maniple
