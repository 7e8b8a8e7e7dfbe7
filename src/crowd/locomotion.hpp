// How each body looks ahead, turns, falls and keeps its feet on the floor.
#pragma once

#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

inline constexpr float kMinSpeed = 0.01F;         // m/s; anything slower is not a step at all
inline constexpr float kAvoidanceHorizon = 0.7F;  // s of its own walking that a body looks ahead
inline constexpr float kTurnRate = 9;             // radians a second

inline float avoidance_range_of(float radius, float speed) { return 2 * radius + kAvoidanceHorizon * speed; }

/// Has the chunk's `lookers` choose how they will step aside, and how fast they will go, from the next beat.
void update_avoidance(const SolverInput& beat, const SortedCrowd& crowd, const Chunk& places);

/// Moves the bodies by their steps.
void apply_steps(const SolverInput& beat, const SortedCrowd& crowd, const Chunk& rows);

}  // namespace maniple
