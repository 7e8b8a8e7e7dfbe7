// How fast an agent may go, given the goal and the corners ahead. Inline, since steering is the hot loop.
#pragma once

#include "crowd/bodies.hpp"
#include "units/agents/agent.hpp"

namespace maniple {

inline constexpr float kBraking = 0.5F;       // of a body's acceleration; the rest is for steering
inline constexpr float kFollowTime = 0.4F;    // s in which a follower would close its gap
inline constexpr float kResponseLag = 0.12F;  // s by which the solver's smoothed velocity lags

/// The speed from which a body can still slow to `end_speed` within `room` metres.
inline float braking_speed(const Clock& clock, const BodyParams& params, float room, float end_speed) {
  const float braking = kBraking * acceleration(params);
  const float lag = braking * clock.substep_length / 2;
  return std::sqrt(2 * braking * room + square(lag + end_speed)) - lag;
}

/// s in which a body aims to cover the last of its way. A host may obey late, and would then overshoot.
inline float closing_time(const Clock& clock, const Body& body) {
  constexpr float kHostedClosing = 0.15F;  // s
  constexpr float kHostedLag = 3;          // ticks
  if (body.mover == Mover::simulated) return clock.substep_length;
  return std::max(kHostedClosing, kHostedLag / static_cast<float>(clock.rate));
}

/// m/s. An agent that was pushed off its goal walks back slowly, unless the goal is far away.
inline float top_speed(const Agent& agent, float left) {
  constexpr float kWalkBackSpeed = 2;  // m/s
  constexpr float kWalkBackTime = 1;   // s
  if (agent.trip != Trip::returning) return agent.speed;
  return std::min(agent.speed, std::max(kWalkBackSpeed, left / kWalkBackTime));
}

/// m/s with `left` metres to go, ignoring corners. Braking starts early, by the response lag.
inline float cruising_speed(const Clock& clock, const BodyParams& params, const Agent& agent, float left) {
  float speed = top_speed(agent, left);
  if (agent.stand_off > 0)
    speed = std::min(speed, std::max(agent.target_speed, (left - agent.stand_off) / kFollowTime));
  const float lag = kResponseLag * speed;
  if (left >= speed + lag && agent.path.last_leg) return speed;
  return std::min(speed, braking_speed(clock, params, std::max(left - lag, left / 2), agent.target_speed));
}

inline bool may_be_turning(const Body& body, const PathFollower& path) {
  constexpr float kBesideWall = 0.5F;  // m
  return (path.local_corner != 0 && path.local_corner != kPathDone) || is_walled_within(body, kBesideWall);
}

/// Whether the body is still turning after a corner, or after glancing off a wall.
inline bool is_turning(const Body& body, const PathFollower& path, Vec2 velocity, Vec2 heading) {
  constexpr float kStraight = 0.1F;  // m/s sideways
  return may_be_turning(body, path) && is_unhindered(body) && std::abs(cross(heading, velocity)) > kStraight;
}

/// `speed`, limited by the corner that is `off` metres ahead and by the corner just passed.
inline float speed_in_bends(const Clock& clock, const Body& body, const PathFollower& path, Vec2 velocity,
                            Vec2 heading, float off, float speed) {
  constexpr float kMinTurnSpeed = 0.5F;  // m/s
  const float dt = clock.substep_length;
  if (!path.last_leg) {
    const float lag = (is_unhindered(body) ? dt : kResponseLag) * length(velocity);
    speed = std::min(speed, braking_speed(clock, body.params, std::max(off - lag, 0.0F), path.corner_speed));
  }
  if (!is_turning(body, path, velocity, heading)) return speed;
  // The body turns first, and gathers speed afterwards.
  const float turning = std::max(dot(heading, velocity), 0.0F) + std::abs(cross(heading, velocity)) / 2;
  return std::min(speed, std::max(turning, kMinTurnSpeed) + kBraking * acceleration(body.params) * dt);
}

}  // namespace maniple
