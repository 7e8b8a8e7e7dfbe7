// How each body speeds up, turns, falls and keeps its feet on the floor. The chunks are of rows.
#pragma once

#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

inline constexpr float kStill = 0.01F;    // m/s; anything slower is not a step at all
inline constexpr float kLookTime = 0.7F;  // s of its own walking that a body looks ahead
inline constexpr float kTurnRate = 9;     // radians a second

inline float sight_of(const Physique& profile) { return 2 * profile.radius + kLookTime * profile.speed; }

/// Sets each step to what it would be if the body touched nothing.
void choose_steps(const Beat& beat, SortedCrowd& crowd, const Chunk& chunk);

/// Moves the bodies by their steps.
void take_steps(const Beat& beat, SortedCrowd& crowd, const Chunk& chunk);

}  // namespace maniple
