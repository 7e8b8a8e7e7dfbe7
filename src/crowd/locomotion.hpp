// The solver's outer stages: avoidance updates first, and moving, turning and falling last.
#pragma once

#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

inline constexpr float kMinSpeed = 0.01F;         // m/s; anything slower is not a step at all
inline constexpr float kAvoidanceHorizon = 0.7F;  // s of its own movement that a body looks ahead

inline float avoidance_range_of(float radius, float speed) { return 2 * radius + kAvoidanceHorizon * speed; }

/// Has the chunk's `avoiders` choose their sidestep and queue speed, which apply from the next substep.
void update_avoidance(const SolverInput& input, const SortedCrowd& crowd, const Chunk& chunk);

/// Asks the surface for the body's cached ground.
void find_ground(Body& body, Vec2 at);

/// Updates the body's cached ground, after a step of at most `walked` metres to `to`.
inline void follow_ground(Body& body, Vec2 to, float walked) {
  body.flat_radius -= walked;
  body.clear_radius -= walked;
  if (body.flat_radius <= 0 || body.clear_radius <= 0) [[unlikely]]
    find_ground(body, to);
}

/// Moves the bodies by their steps.
void apply_steps(const SolverInput& input, const SortedCrowd& crowd, const Chunk& rows);

}  // namespace maniple
