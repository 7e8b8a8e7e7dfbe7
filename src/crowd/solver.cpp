#include "crowd/solver.hpp"

#include <algorithm>
#include <utility>

#include "crowd/contacts.hpp"
#include "crowd/locomotion.hpp"
#include "crowd/pairs.hpp"
#include "crowd/shields.hpp"

namespace maniple {
namespace {

constexpr int kLeastBeatRate = 30;       // a second
constexpr float kLongestStride = 0.35F;  // m
constexpr int kIterations = 6;

float reach_of(const Physique& profile, float dt) {
  return profile.radius * (1 + kCushion) + profile.speed * dt;
}

std::int32_t traits_of(const Body& body, const Intent& intent, Vec3 velocity) {
  const bool stirring = intent.wish != Vec2{} || velocity != Vec3{};
  return (intent.firm ? kFirm : 0) | (intent.meek ? kMeek : 0) | (intent.player ? kPlayer : 0) |
         (body.asleep ? kAsleep : 0) | (intent.sight > 0 ? kRoomy : 0) | (stirring ? kStirring : 0);
}

}  // namespace

int beats_in_tick(const Bodies& bodies, int tick_rate) {
  float fastest = 0;
  for (const Body& body : bodies.rows) fastest = std::max(fastest, body.profile.speed);
  const int beat_rate = std::max(kLeastBeatRate, ceil_to_int(fastest / kLongestStride));
  return (beat_rate + tick_rate - 1) / tick_rate;
}

void Solver::move(const Beat& beat, const ParallelFor& parallel_for) {
  const auto in_chunks = [&](const auto& task) { for_each_chunk(parallel_for, beat.bodies.size(), task); };
  sort(beat);
  in_chunks([&](const Chunk& rows) { copy_in(beat, rows); });
  in_chunks([&](const Chunk& rows) {
    choose_steps(beat, crowd_, rows);
    walls_[rows.number].find(beat.bodies, crowd_, rows);
  });
  in_chunks([&](const Chunk& places) { find_pairs(crowd_, places); });
  for (int iteration = 0; iteration <= kIterations; ++iteration) {
    const auto improve = iteration < kIterations ? relax_contacts : slide_past_bodies;
    in_chunks([&](const Chunk& places) { improve(crowd_, places); });
    std::swap(crowd_.step_x, crowd_.next_x);
    std::swap(crowd_.step_z, crowd_.next_z);
  }
  slide_along_shields(beat, crowd_);
  in_chunks([&](const Chunk& rows) { walls_[rows.number].slide(beat.bodies, crowd_); });
  stop_at_shields(beat, crowd_);
  in_chunks([&](const Chunk& places) { find_crowded(crowd_, places); });
  solidity_.enforce(crowd_);
  if (!hosted_.empty() && hosted_.size() < beat.bodies.size()) distrust_hosted(parallel_for);
  in_chunks([&](const Chunk& rows) { take_steps(beat, crowd_, rows); });
  for (const ChunkPairs& pairs : crowd_.chunks) {
    for (const std::uint32_t place : pairs.woken) beat.bodies.rows[crowd_.grid.order()[place]].asleep = false;
  }
}

/// A host may not take the step that it is given, so no simulated body counts on that step to make room.
void Solver::distrust_hosted(const ParallelFor& parallel_for) {
  for (auto& [row, step] : hosted_) {
    step = crowd_.step(crowd_.grid.places()[row]);
    crowd_.set_step(crowd_.grid.places()[row], {});
  }
  for_each_chunk(parallel_for, crowd_.count, [&](const Chunk& places) { find_crowded(crowd_, places); });
  solidity_.enforce(crowd_);
  for (const auto& [row, step] : hosted_) crowd_.set_step(crowd_.grid.places()[row], step);
}

void Solver::sort(const Beat& beat) {
  hosted_.clear();
  float total = 0;
  float furthest = 0;
  float longest_sight = 0;
  for (Row row = 0; row < beat.bodies.size(); ++row) {
    const Body& body = beat.bodies.rows[row];
    if (body.mover == Mover::host_collides) hosted_.emplace_back(row, Vec2{});
    const float reach = reach_of(body.profile, beat.clock.beat_length);
    total += reach;
    furthest = std::max(furthest, reach);
    longest_sight = std::max(longest_sight, sight_of(body.profile));
  }
  for (const Shield& shield : beat.shields)
    longest_sight = std::max(longest_sight, shield.width / 2 + furthest);
  const float usual = total / static_cast<float>(beat.bodies.size());
  crowd_.resize(beat.bodies.size());
  crowd_.furthest = furthest;
  crowd_.least_step = kStill * beat.clock.beat_length;
  crowd_.grid.sort(beat.bodies.positions,
                   std::max(2 * usual, std::max(2 * furthest, longest_sight) / Grid::kFurthest));
  walls_.resize(crowd_.chunks.size());
}

void Solver::copy_in(const Beat& beat, const Chunk& chunk) {
  const float dt = beat.clock.beat_length;
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    const std::uint32_t place = crowd_.grid.places()[row];
    const Body& body = beat.bodies.rows[row];
    const Vec3 position = beat.bodies.positions[row];
    const Vec3 velocity = beat.bodies.velocities[row];
    crowd_.x[place] = position.x;
    crowd_.z[place] = position.z;
    // A falling body claims the place where it will land.
    crowd_.bottom[place] = body.floor;
    crowd_.top[place] = body.floor + body.profile.height;
    crowd_.radius[place] = body.profile.radius;
    crowd_.reach[place] = reach_of(body.profile, dt);
    crowd_.stride[place] = body.asleep ? 0 : body.profile.speed * dt;
    crowd_.rank[place] = beat.intents[row].rank;
    crowd_.party[place] = beat.intents[row].party;
    crowd_.traits[place] = traits_of(body, beat.intents[row], velocity);
    const Vec2 heading = direction(beat.intents[row].wish);
    crowd_.heading_x[place] = heading.x;
    crowd_.heading_z[place] = heading.z;
    crowd_.velocity_x[place] = velocity.x;
    crowd_.velocity_z[place] = velocity.z;
  }
}

}  // namespace maniple
