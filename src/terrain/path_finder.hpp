// What a `Level` can do beyond `Surface::find_path`: plan a long way coarsely and refine it a stretch at a
// time, share one search among many bodies, spread a search over ticks, and take costs from outside.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "base/vec.hpp"
#include "maniple/terrain.hpp"
#include "terrain/chokepoint.hpp"

namespace maniple {

inline constexpr float kEndless = std::numeric_limits<float>::infinity();
inline constexpr std::uint32_t kAnyWork = std::numeric_limits<std::uint32_t>::max();

/// A door, or the stretch of a tile's side between two walls, in one direction. It is an edge of the graph of
/// regions, and keeps its ends for as long as the scenery near it stays the same.
struct Entrance {
  Vec3 right;  ///< As seen by a body that goes through.
  Vec3 left;

  /// m of surface: a body's diameter less than the gap between the walls.
  float width() const { return distance(right, left); }
};

/// What it costs to go through entrances, beyond the walk.
class EntranceCosts {
 public:
  virtual ~EntranceCosts() = default;

  /// False if no entrance within the rectangle has a cost. A search crosses such ground far faster.
  virtual bool any_within(Vec2 min, Vec2 max) const = 0;
  /// In metres of walking, and not negative. `kEndless` shuts the entrance.
  virtual float cost_of(const Entrance& entrance) const = 0;
};

struct PathQuery {
  Vec3 from;  ///< Both are on the surface.
  Vec3 to;
  float horizon = kEndless;   ///< m of the path that must be exact
  bool is_rough = false;      ///< Any way will do that is found quickly.
  bool has_waypoints = true;  ///< Without, `Path::onward` has at most the end of the exact stretch.
  /// The search for another goal may serve, if that lies within this share of the distance.
  float goal_slack = 0.005F;
  std::uint32_t max_work = kAnyWork;
  const EntranceCosts* costs = nullptr;
};

/// A point that a path passes on a stretch that has not been refined.
struct Waypoint {
  Vec3 at;
  float to_go = 0;  ///< m to the path's end, or a little more
};

/// Like that of `Surface::find_path`, it ends before its first link.
struct Path {
  std::vector<Vec3> corners;     ///< Up to the first of `onward`, or else to the end.
  std::vector<Waypoint> onward;  ///< Without the end.
  Crossing crossing;
};

/// A finder keeps its last search, which runs from the goal, and answers later queries for that goal from it.
/// So its answers and its work depend on what it was asked since `forget`, and on nothing before that.
class PathFinder {
 public:
  virtual ~PathFinder() = default;

  /// Nothing, if the answer would take more than `max_work`.
  virtual std::optional<Answer> find(const PathQuery& query, Path& path) = 0;

  /// Searches on until the search has had `max_work` in all, and says whether it has finished. `find` then
  /// answers from it. `done` is the work that earlier calls with this query were charged; if the finder no
  /// longer has their search it makes it again, free of charge. A search `for_all` goes on until it has every
  /// start's path, and so stays the same whatever `find` is then asked for that goal.
  virtual bool advance(const PathQuery& query, bool for_all, std::uint32_t done) = 0;

  /// Whether `find` would answer from the search that the finder has.
  virtual bool can_share(const PathQuery& query) const = 0;

  /// Makes a path exact for `horizon` metres from `from`, along waypoints that it had. False if the scenery
  /// no longer allows that.
  virtual bool refine(Vec3 from, std::span<const Waypoint> via, Vec3 end, float horizon, Path& path) = 0;

  /// The length of the path to each of some goals that are near each other, links included, or `kEndless`. It
  /// is one search. Of a path that is too long to search for at once, it gives the least that it can be.
  virtual void measure(Vec3 from, std::span<const Vec3> goals, std::vector<float>& lengths) = 0;

  /// The place nearest to a point, among those that can be reached from `from`. The answer is unknown if
  /// missing world may hide a way to a nearer one, and never no.
  virtual Place nearest_reachable(Vec3 from, Vec3 to) = 0;

  /// Appends the narrow places of a straight walk, in order. False if the level keeps none for so wide a
  /// body.
  virtual bool find_chokepoints(float radius, Vec3 from, Waypoint to, std::vector<Chokepoint>& narrows) = 0;

  virtual void forget() = 0;
  /// The work done since this was last called, in the units of `Search::work`.
  virtual std::uint32_t take_work() = 0;
};

}  // namespace maniple
