// Where one body is bound, and how it is getting on.
#pragma once

#include <cstdint>
#include <limits>

#include "base/clock.hpp"
#include "maniple/events.hpp"
#include "units/plan_queue.hpp"
#include "units/soldier.hpp"

namespace maniple {

enum class Phase : std::uint8_t {
  standing,    ///< At its goal, which is its place to return to.
  halting,     ///< Coming to rest; wherever that is becomes its goal.
  planning,    ///< In the queue for a path.
  waiting,     ///< The terrain's answer was unknown.
  travelling,  ///< Along its route.
  held,        ///< Aside, while others come the other way through a narrow place.
  yielding,    ///< Giving way for a moment.
  detouring,   ///< Round bodies, by two waypoints.
  stuck,       ///< It has given up.
  pushing,     ///< A player, straight at its goal.
  marching,    ///< In the ranks, on a slot that its squad's march carries along.
  posted,      ///< In the ranks, standing on its slot.
};

enum class Errand : std::uint8_t {
  outward,   ///< To a goal that it has not yet reached.
  homeward,  ///< Back to one that it was pushed off.
};

/// The last remedy that it tried since it made any progress.
enum class Remedy : std::uint8_t { none, yield, detour };

/// As a leg: the route is done with, though not yet given back.
inline constexpr std::uint32_t kBehind = ~0U;

/// A walker goes by its own branch, if it has one, to its squad's trunk, if there is one, and on to its goal.
struct Course {
  Id branch;
  Id trunk;
  std::uint32_t branch_leg = 0;  ///< The next corner of each. Past the last, the route is behind it.
  std::uint32_t trunk_leg = 0;
  float lane = 0;  ///< Its file in the squad, from 0 on the left to 1 on the right.

  Vec3 aim;                  ///< The point that it makes for now.
  float beyond = 0;          ///< m from the aim to the goal
  float bend_speed = 0;      ///< m/s at which it can take the turn at the aim
  bool bends_right = false;  ///< At the aim; on the last leg, at the corner that it came round.
  bool last_leg = true;
  bool at_link = false;  ///< The aim is where the branch's link starts.
  bool rejoins = false;  ///< The aim is a point on the leg, since the end of the leg is hidden.
  bool has_narrows = false;
  bool is_coarse = false;           ///< The branch is exact only for a stretch.
  bool queued = false;              ///< A request for a new branch has yet to be looked at ...
  Backlog backlog = Backlog::none;  ///< ... or waits here.
};
MANIPLE_FIELDS(Course, branch, trunk, branch_leg, trunk_leg, lane, aim, beyond, bend_speed, bends_right,
               last_leg, at_link, rejoins, has_narrows, is_coarse, queued, backlog)

/// Else a walker that is turned back and forth would seem to make progress for ever.
inline constexpr std::uint8_t kMostSetbacks = 12;

/// As `best`: the goal has changed, and the way to it has not yet been measured.
inline constexpr float kUnmeasured = std::numeric_limits<float>::max();

/// s without progress after which a walker gives up, if nothing gives it hope.
inline constexpr float kBlockedAfter = 8;

struct Progress {
  float best =
      0;          ///< The least distance to go so far; while it stands, how far off its goal it came to rest.
  Tick when = 0;  ///< When it, or the queue that it is in, last got any further.
  Tick own_when = 0;  ///< When it last did so itself.
  /// When it, or one ahead of it, last gained a good stride. Only this is passed back along a queue, since a
  /// crowd that is merely churning gains inches all the time.
  Tick news = 0;
  float gained = 0;      ///< m towards the next such stride
  Tick taken_since = 0;  ///< When it found another body standing on its goal, or 0.
  Remedy tried = Remedy::none;
  bool among_idle = false;    ///< What holds it up is going nowhere.
  std::uint8_t setbacks = 0;  ///< How often it has been given a fresh mark to beat.
  Outcome failure = {};       ///< Why it is stuck.
  Id obstacle;                ///< The body that last held it up.

  void hear(Tick later_news) {
    news = std::max(news, later_news);
    when = std::max(when, news);
  }
};
MANIPLE_FIELDS(Progress, best, when, own_when, news, gained, taken_since, tried, among_idle, setbacks,
               failure, obstacle)

struct Walker {
  Phase phase = Phase::halting;
  Errand errand = Errand::outward;
  bool is_player = false;
  bool is_rooted = false;  ///< Without a move, nothing shoves it.
  bool on_duty = false;    ///< A move is in hand, its own or its squad's.
  bool sidles = false;     ///< It keeps to its `final_facing` as it walks.
  bool is_shared = false;  ///< It stands for all those in its squad's ranks that need none of their own.
  std::uint8_t team = 0;
  Arms arms;
  Id squad;
  Id group;  ///< That has reserved it.

  Vec3 goal;
  Vec2 final_facing;    ///< Zero leaves it as it arrives.
  float tolerance = 0;  ///< m
  float speed = 0;      ///< m/s, at the most, on this errand
  float stand_off = 0;  ///< m short of the goal at which a follower stops
  float pace = 0;       ///< m/s at which it keeps up with a goal that moves
  /// How often it has had to set off again from its goal. Two that keep shoving each other off theirs both
  /// make progress every time, so only this shows that they are getting nowhere.
  std::uint32_t restarts = 0;
  std::uint16_t swaps =
      0;  ///< Of slot, in this errand. Both are limited, so that a squad cannot mill for ever.
  bool has_picked = false;      ///< It has taken the furthest slot.
  std::uint8_t turn_backs = 0;  ///< On links, in this errand.
  Course course;
  Progress progress;

  std::uint64_t turn = 0;   ///< Its place in the order of right of way at the narrow place ahead, or 0.
  bool in_file = false;     ///< With a turn: the place is too tight to do anything but queue.
  bool in_passage = false;  ///< With a turn: it is no longer in front of the place, but in it.
  Vec3 waypoint;            ///< With a turn, where the queue leads. On a detour, the point after the aim.
  Tick stream_ends =
      0;           ///< Until then it takes itself to be in two-way traffic, having seen or been told of it.
  Vec2 aside;      ///< m/s, while it is held or yields
  Tick until = 0;  ///< When it stops yielding or detouring.
  Vec2 bidden;     ///< m/s at which it makes room for a body on a rail, whatever else it is doing ...
  Tick bidden_until = 0;  ///< ... until then.
  Vec3 post;              ///< Where a soldier left its way to fight.

  Id lapse;  ///< While it is not ready.
  Id mind;
  Id hosted;  ///< While the host moves it.
};
MANIPLE_FIELDS(Walker, phase, errand, is_player, is_rooted, on_duty, sidles, is_shared, team, arms, squad,
               group, goal, final_facing, tolerance, speed, stand_off, pace, restarts, swaps, has_picked,
               turn_backs, course, progress, turn, in_file, in_passage, waypoint, stream_ends, aside, until,
               bidden, bidden_until, post, lapse, mind, hosted)

/// Whether it is trying to get somewhere, and so may be expected to clear the way in time.
constexpr bool under_way(const Walker& walker) {
  return walker.phase == Phase::travelling || walker.phase == Phase::held ||
         walker.phase == Phase::yielding || walker.phase == Phase::detouring ||
         walker.phase == Phase::marching;
}

/// Such a soldier is steered by its squad, and has no course and no goal of its own.
constexpr bool is_in_ranks(const Walker& walker) {
  return walker.phase == Phase::marching || walker.phase == Phase::posted;
}

constexpr bool is_placed(const Walker& walker) {
  return walker.phase == Phase::standing || walker.phase == Phase::posted;
}

}  // namespace maniple
