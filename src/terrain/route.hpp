// A path with what a crowd needs to know of it: how much room its corners have, and where it is narrow.
#pragma once

#include <cstdint>
#include <vector>

#include "base/vec.hpp"
#include "maniple/terrain.hpp"

namespace maniple {

struct Corner {
  Vec3 at;
  Vec3 outer;  ///< The furthest place, away from the wall, where a file may round it.
  bool turns_right = false;
  float to_go = 0;  ///< m from here to the route's end
};
MANIPLE_FIELDS(Corner, at, outer, turns_right, to_go)

/// One cross-section of a door or a passage.
struct Narrow {
  Vec3 middle;
  Vec2 heading;  ///< Along the passage, the way that the route goes.
  float to_go = 0;
  float width = 0;  ///< m, of the surface: a body's diameter less than the gap between the walls.
};
MANIPLE_FIELDS(Narrow, middle, heading, to_go, width)

MANIPLE_FIELDS(Crossing, link, from, to, speed, beyond)

/// One that takes a link ends where that starts.
struct Route {
  std::vector<Corner> corners;  ///< Without the start and the end.
  std::vector<Narrow> narrows;  ///< In the order met.
  Vec3 end;
  float length = 0;
  Crossing crossing;
};
MANIPLE_FIELDS(Route, corners, narrows, end, length, crossing)

/// Plans routes and counts the work. It keeps only buffers between calls.
class Surveyor {
 public:
  /// Replaces the route's corners, end, length and crossing. There is a whole way, or the answer is not yes.
  Answer find(const Surface& surface, Vec3 from, Vec3 to, Route& route);
  /// Replaces the narrows of a route that starts at `from`.
  void mark_narrows(const Surface& surface, float radius, Vec3 from, Route& route);
  /// Gives each corner room for files up to `width` metres apart.
  void widen(const Surface& surface, float width, Vec3 from, Route& route);
  /// The place nearest to `to` that can be walked to from `from`, which is on the surface. `to` need not be.
  /// The answer is unknown while missing world may hide a way to `to`, and never no.
  Place nearest_reachable(const Surface& surface, Vec3 from, Vec3 to);
  Trace trace(const Surface& surface, Vec3 from, Vec3 to);
  bool has_edge_near(const Surface& surface, Vec3 point, float reach);

  void charge(std::uint64_t work) { work_ += work; }
  /// The work done since this was last called.
  std::uint64_t take_work();

 private:
  void measure_width(const Surface& surface, float radius, Narrow place, Route& route);

  std::vector<Vec3> points_;
  std::vector<Edge> edges_;
  std::uint64_t work_ = 0;
};

}  // namespace maniple
