// What Maniple asks of a world. `Level` answers from a baked navmesh; a host may answer from its own data.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "maniple/result.hpp"
#include "maniple/types.hpp"

namespace maniple {

/// `unknown` means that the part of the world is not loaded. Maniple then waits: it takes it neither for free
/// space nor for an obstacle.
enum class Answer : std::uint8_t { no, yes, unknown };

/// What decides where a body can go.
struct Build {
  float radius = 0.4F;  ///< m
  float height = 1.8F;  ///< m
  float step = 0.45F;   ///< m, the highest that it climbs
  float slope = 45;     ///< degrees, the steepest that it walks
  Tags avoids = 0;      ///< As in `Profile`.
  Tags ignores = 0;

  friend bool operator==(const Build&, const Build&) = default;
};

struct Place {
  Answer found = Answer::no;
  Vec3 at;
};

struct Ground {
  Answer found = Answer::no;
  float height = 0;
  float flat = 0;  ///< m around the point in which the height is the same. 0 is always a correct answer.
  float open = 0;  ///< m around the point in which there is no edge. 0 is always a correct answer.
};

/// A piece of a surface's boundary, at a wall or a drop. Looking from `from` to `to`, the surface is on the
/// right.
struct Edge {
  Vec3 from;
  Vec3 to;
};

struct Trace {
  Answer clear = Answer::no;  ///< yes: the straight walk gets there, on the storey of its end point.
  float fraction = 0;         ///< How much of the way lies before the first edge; 1 if there is none.
  float height = 0;           ///< Of the floor where the walk ends; good to within a step.
  bool cheapest = true;       ///< False if costs may make another way better than this straight one.
};

/// The first link on a path.
struct Crossing {
  Id link = {};    ///< Names nothing if there is none. A host's terrain numbers its links as it likes.
  Vec3 from = {};  ///< Both ends are on the surface.
  Vec3 to = {};
  float speed = 0;   ///< m/s
  float beyond = 0;  ///< m of path after `to`; an estimate will do.
};

struct Search {
  Answer found = Answer::no;  ///< yes only for a path that goes all the way.
  std::uint32_t work = 0;     ///< About one for each polygon looked at. Counts against the path budget.
  Crossing crossing = {};
};

/// The places where the centre of a body of one build can stand: the floor, less its radius at walls and
/// drops. Equal questions must get equal answers. All but `find_path` are called from several threads at
/// once.
class Surface {
 public:
  virtual ~Surface() = default;

  /// The nearest place to stand within `reach` metres sideways, on the storey that `point` is on or above.
  virtual Place locate(Vec3 point, float reach) const = 0;

  /// The floor under a body that has just stepped to `point`, whose height is still that of its last place.
  virtual Ground ground(Vec3 point) const = 0;

  /// Replaces `edges` with at least those within `reach` metres of `point` on its storey.
  virtual void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const = 0;

  /// Walks straight from a point on the surface.
  virtual Trace trace(Vec3 from, Vec3 to) const = 0;

  /// Replaces `corners` with the turning points between two points on the surface, without those two. If the
  /// path takes a link, they end before that link; the rest is asked for from its far end.
  virtual Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const = 0;

  /// For a body whose place has been taken off the surface, as by a door that shut on it: the nearest place
  /// that it can walk straight to without going deeper in. With no, the body is trapped.
  virtual Place way_out(Vec3 point) const { return locate(point, 2); }
};

class EditableTerrain;

/// A host's own terrain speaks in the world's `Space`.
class Terrain {
 public:
  virtual ~Terrain() = default;

  /// The surface for a build, which lives as long as the terrain. A world asks when it first adds such a
  /// body, never during a step, so the answer may take a bake.
  virtual Result<const Surface*> surface(const Build& build) = 0;

  /// Whether a straight ray gets from one point to the other.
  virtual Answer sight(Vec3 /*from*/, Vec3 /*to*/) const { return Answer::unknown; }

  /// The same for all that stops bodies, glass included. Without it no wall counts towards containment.
  virtual Answer clearance(Vec3 /*from*/, Vec3 /*to*/) const { return Answer::unknown; }

  /// Tells one level from another, so that a snapshot of the wrong one is refused.
  virtual std::uint64_t identity() const { return 0; }

  /// As `surface`, for a body that `opens_doors`. A shut door bounds this surface too, but a path may lead
  /// through it as through a link: the `Crossing` then has the id that `World::add_obstacle` gave the door.
  virtual Result<const Surface*> opener_surface(const Build& build) { return surface(build); }

 private:
  friend class TerrainAdapter;

  /// Only `Level` has one: a world's own view of it, which that world's scenery changes.
  virtual std::shared_ptr<EditableTerrain> editable_copy() { return nullptr; }
};

}  // namespace maniple
