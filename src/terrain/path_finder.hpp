// The path search that a `Level` offers beyond `Surface::find_path`: plan coarsely and refine a stretch at a
// time, share one search among many bodies, spread a search over ticks, and accept extra costs.
#pragma once

#include <array>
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
/// m by which a `Level` moves each corner of a path off its wall, at least.
inline constexpr float kMinCornerOffset = 0.01F;

/// One direction through a door, or through a tile's side between two walls. An entrance is an edge of the
/// region graph, and keeps its end points for as long as the scenery near it is unchanged.
struct Entrance {
  Vec3 right;  ///< As seen by a body that goes through.
  Vec3 left;

  /// m of surface: a body's diameter less than the gap between the walls.
  float width() const { return distance_xz(right, left); }
};

/// The extra cost of going through entrances, on top of the distance.
class EntranceCosts {
 public:
  virtual ~EntranceCosts() = default;

  /// False if no entrance within the rectangle has a cost. A search crosses such ground much faster.
  virtual bool any_within(Vec2 min, Vec2 max) const = 0;
  /// In metres of walking, and not negative. `kEndless` shuts the entrance.
  virtual float cost_of(const Entrance& entrance) const = 0;
};

struct PathQuery {
  Vec3 from;  ///< `from` and `to` are on the surface.
  Vec3 to;
  float horizon = kEndless;   ///< m of the path that must be exact
  bool is_rough = false;      ///< Accept any path that is found quickly.
  bool has_waypoints = true;  ///< If false, `Path::onward` has at most the end of the exact stretch.
  /// A search for another goal may be reused if that goal lies within this share of the distance.
  float goal_slack = 0.005F;
  std::uint32_t max_work = kAnyWork;
  const EntranceCosts* costs = nullptr;
};

/// A point on the unrefined part of a path.
struct Waypoint {
  Vec3 at;
  float to_go = 0;  ///< m to the path's end, or a little more
};

/// As with `Surface::find_path`, a path ends before its first link.
struct Path {
  std::vector<Vec3> corners;     ///< Up to the first of `onward`, or else to the end.
  std::vector<Waypoint> onward;  ///< Without the end.
  Crossing crossing;
};

/// A finder keeps its last search, which runs from the goal, and answers later queries for that goal from it.
/// Its answers and its work therefore depend on the queries since `forget`, and on nothing earlier.
class PathFinder {
 public:
  virtual ~PathFinder() = default;

  /// Returns nothing if the answer would take more than `max_work`.
  virtual std::optional<Answer> find(const PathQuery& query, Path& path) = 0;

  /// Continues the search until it has had `max_work` in total, and returns whether it has finished. `find`
  /// then answers from that search. `done` is the work charged to earlier calls with this query; if the
  /// finder has lost their search, it repeats that work free of charge. With `for_all`, the search runs until
  /// it has a path from every start, so later calls of `find` for that goal do not change it.
  virtual bool advance(const PathQuery& query, bool for_all, std::uint32_t done) = 0;

  /// Whether `find` would answer from the finder's current search.
  virtual bool can_share(const PathQuery& query) const = 0;

  /// Makes a path exact for `horizon` metres from `from`, along `via`. False if the scenery now prevents
  /// that.
  virtual bool refine(Vec3 from, std::span<const Waypoint> via, Vec3 end, float horizon, Path& path) = 0;

  /// Gives the path length, links included, or `kEndless`, to each of several goals that are near each other,
  /// in one search. For a long path it gives an estimate.
  virtual void measure(Vec3 from, std::span<const Vec3> goals, std::vector<float>& lengths) = 0;

  /// Gives each start a length that its path to any of the goals is at least, or `kEndless` if it has no
  /// path. The goals are near each other. One short search from their middle serves any number of starts.
  virtual void bound_lengths(std::span<const Vec3> starts, std::span<const Vec3> goals,
                             std::vector<float>& lengths) = 0;

  /// Whether any ground costs more or less than its length.
  virtual bool has_costs() const = 0;

  /// How much of a straight walk by `aside`, and of one by its opposite, lies before the first edge.
  virtual std::array<float, 2> trace_both_ways(Vec3 from, Vec2 aside) = 0;

  /// The place nearest to `to` that is reachable from `from`. The answer is never no. It is unknown if an
  /// unloaded region may hide a path to a nearer place.
  virtual Place nearest_reachable(Vec3 from, Vec3 to) = 0;

  /// Appends the chokepoints of a straight walk, in order. False if the level stores none for this radius.
  virtual bool find_chokepoints(float radius, Vec3 from, Waypoint to,
                                std::vector<Chokepoint>& chokepoints) = 0;

  virtual void forget() = 0;
  /// The work done since this was last called, in the units of `Search::work`.
  virtual std::uint32_t take_work() = 0;
};

}  // namespace maniple
