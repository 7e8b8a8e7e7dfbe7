// Collision with held shields, which are solid to all but the holder's squadmates. A shield is raised only
// when clear of bodies, and no step brings a body nearer to a shield than the body's radius.
#pragma once

#include "crowd/bodies.hpp"

namespace maniple {

struct SortedCrowd;

/// From the shield's centre, which is the holder's centre, to its right end.
inline Vec2 half_extent_of(const Bodies& bodies, const Shield& shield) {
  return right_of(flat(bodies.facings[shield.holder])) * (shield.width / 2);
}

/// From a body's centre to the nearest point of a shield; far away if they are on different floors, even
/// if the body were `climb` metres higher or lower.
Vec2 towards_shield(const Bodies& bodies, const Shield& shield, Row row, float climb = 0);

/// Slides the steps along the shields that they would hit. The holder of a shield that is in a body's way
/// becomes that body's blocker.
void slide_along_shields(const SolverInput& input, SortedCrowd& crowd);

/// Shortens the steps that would still hit a shield. Any shorter part of a step is then safe too.
void stop_at_shields(const SolverInput& input, SortedCrowd& crowd);

}  // namespace maniple
