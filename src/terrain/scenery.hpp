// Everything that a world has changed in its level, as plain data. A terrain's answers depend on the level
// and the scenery, and never on the order of the changes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/volumes.hpp"
#include "maniple/terrain.hpp"

namespace maniple {

MANIPLE_FIELDS(Mesh, vertices, triangles, blocks)

struct Obstacle {
  Id id;
  Prism prism;
  Blocks blocks = Blocks::both;
  bool open = false;
  Tags tags = 0;
  bool operable = false;
  bool locked = false;
  float open_time = 0;  ///< s

  /// Whether a body of this build would open it if it were shut, given that the body opens doors at all.
  bool yields_to(const Build& build) const { return operable && !locked && (tags & build.avoids) == 0; }
  bool stops(const Build& build) const {
    return !open && blocks != Blocks::sight && (tags & build.ignores) == 0;
  }
  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};
MANIPLE_FIELDS(Obstacle, id, prism, blocks, open, tags, operable, locked, open_time)

struct Area {
  Id id;
  Prism prism;
  float cost = 1;
  Tags tags = 0;

  friend bool operator==(const Area&, const Area&) = default;
};
MANIPLE_FIELDS(Area, id, prism, cost, tags)

struct Link {
  Id id;
  Vec3 from;  ///< As given: each surface finds its own standing place near each end.
  Vec3 to;
  bool two_way = true;
  float speed = 0;  ///< m/s
  float cost = 1;
  Tags tags = 0;
  bool locked = false;
  bool by_game = false;
  std::int32_t capacity = 1;
  float timeout = 30;  ///< s

  friend bool operator==(const Link&, const Link&) = default;
};
MANIPLE_FIELDS(Link, id, from, to, two_way, speed, cost, tags, locked, by_game, capacity, timeout)

/// Each end of a link must have room to stand within this many metres plus the body's radius.
inline constexpr float kLinkReach = 1;

/// Geometry that was added at run time.
struct Addition {
  Id id;
  Mesh mesh;
  Region bounds;
  /// A hash of the mesh. Unlike the id, it still identifies the mesh after a rollback.
  std::uint64_t digest = 0;
};
MANIPLE_FIELDS(Addition, id, mesh, bounds, digest)

/// Obstacles, areas, links and additions are in no particular order.
struct Scenery {
  /// The regions whose floor is not loaded. Their corners are whole metres and they do not overlap. The list
  /// is canonical: the same unloaded space always gives the same list.
  std::vector<Region> missing;
  std::vector<Obstacle> obstacles;
  std::vector<Area> areas;
  std::vector<Link> links;
  std::vector<Addition> additions;
};
MANIPLE_FIELDS(Scenery, missing, obstacles, areas, links, additions)

class PathFinder;

/// A surface has two finders, so that ordinary queries do not disturb a search that is spread over ticks.
enum class Finder : std::uint8_t { usual, long_search };

/// One world's own view of a `Level`, in Maniple's space. It starts with no scenery. `sight` tests only the
/// level's geometry and the additions: the caller handles obstacles and unloaded regions.
class EditableTerrain : public Terrain {
 public:
  /// Applies the scenery to all present and future surfaces, at the same addresses. Failure changes nothing.
  virtual Status apply(const Scenery& scenery) = 0;

  /// The same for a scenery that differs from the last only in its obstacles, areas and links, which cannot
  /// fail. The work waits until a surface is used, so that many changes cost one rebuild. Until then
  /// `scenery` must stay at its address.
  virtual void apply_later(const Scenery& scenery) = 0;
  /// Does the work that `apply_later` has left. Call it before using a surface from several threads.
  virtual void catch_up() = 0;

  /// `surface` must come from this terrain.
  virtual PathFinder& finder(const Surface& surface, Finder which) = 0;

  /// One of this terrain's surfaces with extra obstacles carved in, or null if that cannot be made. The
  /// result is valid until the next call.
  virtual const Surface* with_blockers(const Surface& surface, std::span<const Prism> blockers) = 0;

  /// One of this terrain's surfaces without obstacles and areas, and with every link: the ways that a sound
  /// takes. It needs no bake. Null if it cannot be made.
  virtual const Surface* bare(const Surface& surface) = 0;
};

}  // namespace maniple
