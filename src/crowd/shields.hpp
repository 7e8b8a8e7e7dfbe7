// Held shields are solid to all but their holders' comrades. A shield is raised only clear of bodies, and no
// step here brings a body nearer to one than its radius.
#pragma once

#include "crowd/bodies.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// From its middle, which is the holder's, to its right end.
inline Vec2 half_extent_of(const Bodies& bodies, const Shield& shield) {
  return right_of(flat(bodies.facings[shield.holder])) * (shield.width / 2);
}

/// From a body's centre to the nearest point of a shield; far away if they are on different floors.
Vec2 towards_shield(const Bodies& bodies, const Shield& shield, Row row);

/// Turns the steps along the shields that they would meet. The holder of one that is in a body's way is its
/// blocker.
void slide_along_shields(const SolverInput& beat, SortedCrowd& crowd);

/// Shortens the steps that still would. Any shorter part of a step is then safe too.
void stop_at_shields(const SolverInput& beat, SortedCrowd& crowd);

}  // namespace maniple
