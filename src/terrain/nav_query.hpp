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

/// Plans routes and counts the work. On a `Level`, routes to one goal share a search until `forget`.
class NavQuery {
 public:
  /// `level` is that of the surfaces that it will be given; null for a host's own terrain.
  void use(EditableTerrain* level) { level_ = level; }
  /// What it remembers is no part of the state, so it must forget before a snapshot can be taken.
  void reset();
  /// A finished search, and the metres from its goal within which it serves for another.
  struct SharedSearch {
    const Surface* surface = nullptr;
    PathFinder* finder = nullptr;
    float spread = 0;
  };
  /// Until it is given a blank one, the routes that can share this search do so.
  void share_search(const SharedSearch& offer) { shared_ = offer; }

  /// Replaces all of the route but its narrows. There is a whole way, or the answer is not yes.
  Answer find(const Surface& surface, Vec3 from, Vec3 to, Route& route);
  /// The same, as far as the terrain can heed the query. Nothing, if it takes more than `max_work`; the goal
  /// can then be reached.
  std::optional<Answer> find(const Surface& surface, const PathQuery& query, Route& route);
  /// The same, as if these posts were obstacles. False, with the route as it was, if there is then no way or
  /// the terrain is a host's own.
  bool find_around(const Surface& surface, const PathQuery& query, std::span<const Prism> posts,
                   Route& route);
  /// The same, if a straight walk is the best way.
  bool find_straight(const Surface& surface, Vec3 from, Vec3 to, Route& route);
  /// For a goal that is of use only if it is near. One that takes a long search counts as endlessly far.
  Answer find_nearby(const Surface& surface, Vec3 from, Vec3 to, Route& route);
  /// Makes `route` the rest of `old` from its corner `leg` on, exact for `horizon` metres past that. False if
  /// the scenery no longer allows it.
  bool refine(const Surface& surface, Vec3 from, const Route& old, std::size_t leg, float horizon,
              Route& route);
  /// The length of the way to each of some goals that are near each other, links included, or `kEndless`.
  void measure(const Surface& surface, Vec3 from, std::span<const Vec3> goals, std::vector<float>& lengths);
  /// Replaces the narrows of a route that starts at `from`.
  void find_chokepoints(const Surface& surface, float radius, Vec3 from, Route& route);
  /// Gives each corner room for files up to `width` metres apart.
  void widen(const Surface& surface, float width, Vec3 from, Route& route);
  /// The place nearest to `to` that can be walked to from `from`, which is on the surface. `to` need not be.
  /// The answer is unknown while missing world may hide a way to `to`, and never no.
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
