// All that a world has done to its level, as plain data. A terrain's answers depend on this and on the level,
// and never on the order of the changes that led here.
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

  bool stops(const Build& build) const {
    return !open && blocks != Blocks::sight && (tags & build.ignores) == 0;
  }
  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};
MANIPLE_FIELDS(Obstacle, id, prism, blocks, open, tags)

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
  Vec3 from;  ///< As given: each surface finds its own place to stand near each end.
  Vec3 to;
  bool two_way = true;
  float speed = 0;  ///< m/s
  float cost = 1;
  Tags tags = 0;

  friend bool operator==(const Link&, const Link&) = default;
};
MANIPLE_FIELDS(Link, id, from, to, two_way, speed, cost, tags)

/// m, and a body's radius, within which of a link's end there must be room to stand.
inline constexpr float kLinkReach = 1;

/// Geometry that was added at run time.
struct Addition {
  Id id;
  Mesh mesh;
  Region bounds;
  std::uint64_t digest = 0;  ///< Of the mesh. An id may name another mesh after a rollback; this does not.
};
MANIPLE_FIELDS(Addition, id, mesh, bounds, digest)

/// The four lists of things are in no particular order.
struct Scenery {
  /// Floor that lies in one of these is not loaded. They have whole metres for corners and do not overlap,
  /// and one set of missing places always gives one list.
  std::vector<Region> missing;
  std::vector<Obstacle> obstacles;
  std::vector<Area> areas;
  std::vector<Link> links;
  std::vector<Addition> additions;
};
MANIPLE_FIELDS(Scenery, missing, obstacles, areas, links, additions)

class PathFinder;

/// A surface has two, so that other queries leave alone a search that is spread over ticks.
enum class Finder : std::uint8_t { usual, long_search };

/// One world's own view of a `Level`, in Maniple's own space. It starts with no scenery. Its `sight` is of
/// the level's geometry and the additions: the caller sees to obstacles and to what is missing.
class EditableTerrain : public Terrain {
 public:
  /// Makes every surface, given out or yet to be, answer for this scenery. The surfaces keep their addresses.
  /// If it fails, nothing has changed.
  virtual Status apply(const Scenery& scenery) = 0;

  /// Of a surface that it gave out.
  virtual PathFinder& finder(const Surface& surface, Finder which) = 0;

  /// A surface that it gave out, as it would be with these obstacles too; or null if that cannot be made. It
  /// lasts until the next call.
  virtual const Surface* with_blockers(const Surface& surface, std::span<const Prism> posts) = 0;
};

}  // namespace maniple
