// Following a course from corner to corner. These write only to the one walker, so they may run in parallel.
#pragma once

#include "units/units.hpp"

namespace maniple {

/// m from the walker to its goal, along its course.
inline float to_go(const Walker& walker, Vec3 from) {
  return distance(from, walker.course.aim) + walker.course.beyond;
}

/// m before the end of its branch's exact stretch at which a walker stops, if it has not been given more.
inline constexpr float kEndOfStretch = 1.5F;
/// m from the walker to there; `kEndless` if all of its branch is exact.
float exact_to_go(const Units& units, const Walker& walker, Vec3 from);

/// Where a branch is planned to: the next corner of the trunk, or else the goal.
Vec3 joining_point(const Units& units, const Walker& walker);
/// That, or the start of the link that the branch takes on its way there.
Vec3 end_of_branch(const Units& units, const Walker& walker);
/// m from there to the goal.
float beyond_branch(const Units& units, const Walker& walker);
/// The point that it will make for after its aim.
Vec3 after_aim(const Units& units, const Walker& walker);
/// The points that it will make for, from its aim on, until `points` is full or the course comes to a link or
/// to its goal. Returns those that it has filled in.
std::span<Vec3> waypoints_of(const Units& units, const Walker& walker, std::span<Vec3> points);
/// The trunk, unless the walker has left it.
const Route* trunk_of(const Units& units, const Walker& walker);
const Route* branch_of(const Units& units, const Walker& walker);

/// Works out the aim and what lies beyond it, after a change of goal, route or leg.
void take_aim(const Units& units, Row row, Walker& walker);

/// Goes on to the next corner once that is in view. False if the course needs a new branch.
bool round_corner(const Units& units, Row row, Walker& walker);

/// If the aim is hidden, rejoins the leg ahead of the body. False if the course needs a new branch.
bool keep_aim_in_view(const Units& units, Row row, Walker& walker);

}  // namespace maniple
