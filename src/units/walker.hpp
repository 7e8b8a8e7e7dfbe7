// Where one body is bound, and how it is getting on.
#pragma once

#include <cstdint>

#include "base/clock.hpp"
#include "maniple/events.hpp"
#include "units/plan_queue.hpp"
#include "units/soldier.hpp"
#include "units/traffic/progress.hpp"
#include "units/traffic/right_of_way.hpp"

namespace maniple {

enum class Phase : std::uint8_t {
  standing,     ///< At its goal, which is its place to return to.
  halting,      ///< Coming to rest; wherever that is becomes its goal.
  planning,     ///< In the queue for a path.
  waiting,      ///< The terrain's answer was unknown.
  travelling,   ///< Along its route.
  held,         ///< Aside, until it is its turn at a passage.
  yielding,     ///< Stepping back for a moment from a body that may not be moved.
  detouring,    ///< Round bodies, by two waypoints.
  stuck,        ///< It has given up.
  pushing,      ///< A player, straight at its goal.
  marching,     ///< In the ranks, on a slot that its squad's march carries along.
  posted,       ///< In the ranks, standing on its slot.
  backing_out,  ///< Out of a dead end, for a friend who wants to go in.
};

enum class Errand : std::uint8_t {
  outward,   ///< To a goal that it has not yet reached.
  homeward,  ///< Back to one that it was pushed off.
};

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
  bool avoids_bodies = false;       ///< Its corners may be round bodies, so none is cut.
  bool queued = false;              ///< A request for a new branch has yet to be looked at ...
  Backlog backlog = Backlog::none;  ///< ... or waits here.
};
MANIPLE_FIELDS(Course, branch, trunk, branch_leg, trunk_leg, lane, aim, beyond, bend_speed, bends_right,
               last_leg, at_link, rejoins, has_narrows, is_coarse, avoids_bodies, queued, backlog)

/// What it does in place of following its course: while it is held, yields, detours or backs out.
struct Manoeuvre {
  Vec2 velocity;           ///< m/s
  Vec3 onward;             ///< On a detour, the point after the aim.
  bool is_urgent = false;  ///< It backs out for a move, and so outranks all moves.
  Tick until = 0;          ///< While it stands, when it may walk back to its place.
};
MANIPLE_FIELDS(Manoeuvre, velocity, onward, is_urgent, until)

/// A unit's true goal, while that is another body's place. It may make for a spot nearby instead.
struct TakenGoal {
  Id by;
  Vec3 goal;
  Tick since = 0;
};
MANIPLE_FIELDS(TakenGoal, by, goal, since)

/// What it makes for while it is pushed along: a side opening, or else the way on round a bend.
struct Refuge {
  Vec2 at;
  float speed = 0;         ///< m/s
  float turns_from = 0;    ///< m from an opening; 0 for the way on
  bool is_urgent = false;  ///< It is wedged, so its pusher must give it room.
  Tick until = 0;
};
MANIPLE_FIELDS(Refuge, at, speed, turns_from, is_urgent, until)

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
  Vec2 final_facing;        ///< Zero leaves it as it arrives.
  float tolerance = 0;      ///< m
  float speed = 0;          ///< m/s, at the most, on this errand
  float stand_off = 0;      ///< m short of the goal at which a follower stops
  float pace = 0;           ///< m/s at which it keeps up with a goal that moves
  bool has_picked = false;  ///< It has taken the furthest slot.
  Course course;
  Progress progress;

  RightOfWay right_of_way;
  Manoeuvre manoeuvre;
  Refuge refuge;
  TakenGoal taken;
  Tick stream_ends = 0;  ///< Until then it takes itself to be in two-way traffic.
  Vec3 post;             ///< Where a soldier left its way to fight.

  Id lapse;  ///< While it is not ready.
  Id mind;
  Id hosted;  ///< While the host moves it.
};
MANIPLE_FIELDS(Walker, phase, errand, is_player, is_rooted, on_duty, sidles, is_shared, team, arms, squad,
               group, goal, final_facing, tolerance, speed, stand_off, pace, has_picked, course, progress,
               right_of_way, manoeuvre, refuge, taken, stream_ends, post, lapse, mind, hosted)

/// Whether it is trying to get somewhere, and so may be expected to clear the way in time.
constexpr bool under_way(const Walker& walker) {
  return walker.phase == Phase::travelling || walker.phase == Phase::held ||
         walker.phase == Phase::yielding || walker.phase == Phase::detouring ||
         walker.phase == Phase::marching || walker.phase == Phase::backing_out;
}

/// Whether it has no move, and only walks back to its place.
constexpr bool is_returning(const Walker& walker) {
  return walker.errand == Errand::homeward && !walker.on_duty;
}

inline Vec3 true_goal(const Walker& walker) { return walker.taken.by ? walker.taken.goal : walker.goal; }

constexpr bool awaits_route(const Walker& walker) {
  return walker.course.queued || walker.course.backlog != Backlog::none;
}

/// Such a soldier is steered by its squad, and has no course and no goal of its own.
constexpr bool is_in_ranks(const Walker& walker) {
  return walker.phase == Phase::marching || walker.phase == Phase::posted;
}

constexpr bool is_placed(const Walker& walker) {
  return walker.phase == Phase::standing || walker.phase == Phase::posted;
}

}  // namespace maniple
