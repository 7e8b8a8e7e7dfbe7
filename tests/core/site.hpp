// Levels simple enough that a test can tell for itself where the floors and the walls are.
#pragma once

#include <vector>

#include "maniple/level.hpp"

namespace maniple::test {

struct Site {
  std::vector<Box> boxes = {};
  std::vector<Box> ramps = {};  ///< Each a sheet that rises along +X, from its `min.y` to its `max.y`.
  float cell = 0.2F;
  float turn = 0;    ///< Degrees about Y, by which the whole is turned ...
  Vec3 origin = {};  ///< ... before it is moved here.

  Level level() const;
  /// From the site's own coordinates to the world's.
  Vec3 place(Vec3 local) const;

  /// From the feet up or down to the nearest floor that lies within `radius` sideways.
  float gap_to_floor(Vec3 feet, float radius) const;
  /// From the centre of a body to the nearest box that is too tall to step on and too low to pass under.
  float gap_to_wall(Vec3 feet, float step, float height) const;

 private:
  Vec3 local(Vec3 point) const;
};

Box slab(float x0, float x1, float z0, float z1, float top = 0);
Box wall(float x0, float x1, float z0, float z1);

/// Open ground that reaches `half` metres from the origin each way.
Site field(float half = 15);
/// A wall along x = 0, with a door in it at z = 0.
Site two_rooms(float door);
/// A passage along X, from -12 to 12.
Site corridor(float width);
/// A deck at y = 3 over the middle of a yard, with stairs down from its east side.
Site deck();
/// Walls across a strip, open at alternate ends. The way from [1, 0, 1] to [2 * bends + 1, 0, 1] rounds each.
Site switchbacks(int bends);

/// In the ground plane.
float apart(Vec3 a, Vec3 b);

}  // namespace maniple::test
