// Builds levels of boxes and ramps, so simple that a test can compute where the floors and walls are.
#pragma once

#include <vector>

#include "maniple/level.hpp"

namespace maniple::test {

struct TestLevel {
  std::vector<Box> boxes = {};
  std::vector<Box> ramps = {};  ///< Each a sheet that rises along +X, from its `min.y` to its `max.y`.
  float cell = 0.2F;
  float turn = 0;    ///< Degrees about Y by which the level is turned.
  Vec3 origin = {};  ///< Where the level is moved to after that.

  Level level() const;
  /// Converts a point from the level's local coordinates to the world's.
  Vec3 place(Vec3 local) const;

  /// The vertical distance from the feet to the nearest floor that lies within `radius` sideways.
  float gap_to_floor(Vec3 feet, float radius) const;
  /// The distance from a body's centre to the nearest box too tall to step on and too low to pass under.
  float gap_to_wall(Vec3 feet, float step, float height) const;

 private:
  Vec3 local(Vec3 point) const;
};

Box slab(float x0, float x1, float z0, float z1, float top = 0);
Box wall(float x0, float x1, float z0, float z1);

/// Open ground that reaches `half` metres from the origin each way.
TestLevel field(float half = 15);
/// A wall along x = 0, with a door in it at z = 0.
TestLevel two_rooms(float door);
/// A passage along X, from -12 to 12.
TestLevel corridor(float width);
/// A deck at y = 3 over the middle of a yard, with stairs down from its east side.
TestLevel deck();
/// Walls across a strip, open at alternate ends, between [1, 0, 1] and [2 * bends + 1, 0, 1].
TestLevel switchbacks(int bends);

/// The distance in the ground plane.
float apart(Vec3 a, Vec3 b);

}  // namespace maniple::test
