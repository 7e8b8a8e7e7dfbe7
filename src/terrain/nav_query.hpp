// Path and surface queries that count their work against the path budget.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "terrain/path_finder.hpp"
#include "terrain/route.hpp"

namespace maniple {

class EditableTerrain;
struct Prism;

/// Plans routes and counts the work. On a `Level`, routes to one goal share a search until `reset`.
class NavQuery {
 public:
  /// `level` owns the surfaces that will be queried. It is null for a host's own terrain.
  void use(EditableTerrain* level) { level_ = level; }
  /// Drops the cached searches. They are not state, so this must run before a snapshot can be taken.
  void reset();
  /// A finished search, and the distance in metres from its goal within which other goals may reuse it.
  struct SharedSearch {
    const Surface* surface = nullptr;
    PathFinder* finder = nullptr;
    float spread = 0;
  };
  /// Routes reuse this search where they can, until this is called with an empty `SharedSearch`.
  void share_search(const SharedSearch& search) { shared_ = search; }

  /// Replaces the route, without finding its chokepoints. The answer is yes only for a complete path.
  Answer find(const Surface& surface, Vec3 from, Vec3 to, Route& route);
  /// The same, with as much of the query as the terrain supports. Returns nothing if the search takes more
  /// than `max_work`; the goal is then known to be reachable.
  std::optional<Answer> find(const Surface& surface, const PathQuery& query, Route& route);
  /// The same, with the blockers as extra obstacles. Returns false and leaves the route unchanged if there is
  /// then no path, or if the terrain is a host's own.
  bool find_around(const Surface& surface, const PathQuery& query, std::span<const Prism> blockers,
                   Route& route);
  bool can_find_around() const { return level_ != nullptr; }
  /// Makes a straight route, if a straight walk is the best path.
  bool find_straight(const Surface& surface, Vec3 from, Vec3 to, Route& route);
  /// For a goal that is useful only if it is near. If the search is long, the route's length is `kEndless`.
  Answer find_nearby(const Surface& surface, Vec3 from, Vec3 to, Route& route);
  /// Makes `route` the rest of `old` from corner `leg` on, exact for `horizon` metres past that corner. False
  /// if the scenery no longer allows that.
  bool refine(const Surface& surface, Vec3 from, const Route& old, std::size_t leg, float horizon,
              Route& route);
  /// Gives the path length, links included, or `kEndless`, to each of several goals that are near each other.
  void measure(const Surface& surface, Vec3 from, std::span<const Vec3> goals, std::vector<float>& lengths);
  /// As in `PathFinder`. On a host's own terrain the lengths are 0.
  void bound_lengths(const Surface& surface, std::span<const Vec3> starts, std::span<const Vec3> goals,
                     std::vector<float>& lengths);
  /// The surface's finder, if the terrain is a `Level` on which all ground costs the same. The caller must
  /// add the finder's work.
  PathFinder* uniform_finder(const Surface& surface);
  /// Replaces the chokepoints of a route that starts at `from`.
  void find_chokepoints(const Surface& surface, float radius, Vec3 from, Route& route);
  /// Sets each corner's `outer`, to give room for files up to `width` metres apart.
  void widen(const Surface& surface, float width, Vec3 from, Route& route);
  /// The place nearest to `to` that is reachable from `from`. Only `from` must be on the surface. The answer
  /// is never no. It is unknown while an unloaded region may hide a path to `to`.
  Place nearest_reachable(const Surface& surface, Vec3 from, Vec3 to);
  Trace trace(const Surface& surface, Vec3 from, Vec3 to);
  bool has_edge_near(const Surface& surface, Vec3 point, float reach);

  void add_work(std::uint64_t work) { work_ += work; }
  /// The work done since this was last called.
  std::uint64_t take_work();

 private:
  PathFinder* finder_for(const Surface& surface);
  void write_route(Vec3 from, Vec3 to, Route& route) const;
  void measure_width(const Surface& surface, float radius, float open, Chokepoint place, Route& route);

  EditableTerrain* level_ = nullptr;
  std::vector<PathFinder*> used_;
  SharedSearch shared_;
  Path path_;
  std::vector<Waypoint> via_;
  std::vector<Edge> edges_;
  std::uint64_t work_ = 0;
};

}  // namespace maniple
