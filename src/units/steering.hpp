// Each walker's decision for one beat. It reads the world as it stands and writes only to itself.
#pragma once

#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "units/units.hpp"

namespace maniple {

/// What a chunk of walkers leaves for the stage that follows, which takes them one at a time.
struct Calls {
  std::vector<Row> for_plans;
  std::vector<Row> for_upkeep;     ///< Near the end of the exact stretch of a long route.
  std::vector<Row> for_attention;  ///< Held up, stuck or near a narrow place; each a few times a second.
  std::vector<Row> for_links;
  std::vector<Row> for_falling_out;  ///< Soldiers that cannot keep to their slots.
  std::vector<Row> for_posting;      ///< Soldiers that are at rest on theirs again.
  bool any_awake = false;
};

inline constexpr float kOnTheSpot = 0.008F;  // m
inline constexpr float kNudge = 0.04F;       // m that it may be pushed before it walks back
inline constexpr float kBraking = 0.5F;      // of its acceleration; the rest is for steering
inline constexpr float kFollowTime = 0.4F;   // s in which a follower would close up

/// The speed from which a body can still slow to `end_speed` in this distance.
inline float braking_speed(const Clock& clock, const BodyParams& profile, float room, float end_speed) {
  const float braking = kBraking * acceleration(profile);
  const float lag = braking * clock.beat_length / 2;
  return std::sqrt(2 * braking * room + square(lag + end_speed)) - lag;
}

/// s in which it means to cover the last of its way. A host may be late in obeying, and would overshoot.
inline float closing_time(const Clock& clock, const Body& body) {
  constexpr float kHostedClosing = 0.15F;  // s
  constexpr float kHostedLag = 3;          // ticks
  if (body.mover == Mover::simulated) return clock.beat_length;
  return std::max(kHostedClosing, kHostedLag / static_cast<float>(clock.rate));
}

/// Whether its squad steers it instead.
inline bool is_drilled(const Units& units, Row row, const Walker& walker) {
  return is_in_ranks(walker) || (walker.squad && units.fighters[row].state == SoldierState::engage);
}

void steer(Units& units, const Chunk& chunk, std::span<Intent> intents, Calls& calls);

}  // namespace maniple
