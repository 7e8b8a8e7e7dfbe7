// Where one body is bound, and how it is getting on.
#pragma once

#include <cstdint>

#include "base/clock.hpp"
#include "maniple/events.hpp"
#include "units/agents/combat_state.hpp"
#include "units/agents/path_queue.hpp"
#include "units/traffic/progress.hpp"
#include "units/traffic/right_of_way.hpp"

namespace maniple {

enum class Phase : std::uint8_t {
  standing,           ///< At its goal, which is its place to return to.
  stopping,           ///< Coming to rest; wherever that is becomes its goal.
  planning,           ///< In the queue for a path.
  waiting_for_world,  ///< The terrain's answer was unknown.
  following_path,     ///< Along its route.
  waiting_turn,       ///< Aside, until it is its turn at a passage.
  yielding,           ///< Stepping back for a moment from a body that may not be moved.
  detouring,          ///< Round bodies, by two waypoints.
  stuck,              ///< It has given up.
  moving_straight,    ///< A player, straight at its goal.
  marching,           ///< In the ranks, on a slot that its squad's march carries along.
  on_slot,            ///< In the ranks, standing on its slot.
  backing_out,        ///< Out of a dead end, for a friend who wants to go in.
};

enum class Trip : std::uint8_t {
  to_goal,    ///< To a goal that it has not yet reached.
  returning,  ///< Back to one that it was pushed off.
};

/// As a leg: the route is done with, though not yet given back.
inline constexpr std::uint32_t kPathDone = ~0U;

/// A walker goes by its own branch, if it has one, to its squad's trunk, if there is one, and on to its goal.
struct PathFollower {
  Id local_path;
  Id shared_path;
  std::uint32_t local_corner = 0;  ///< The next corner of each. Past the last, the route is behind it.
  std::uint32_t shared_corner = 0;
  float lane = 0;  ///< Its file in the squad, from 0 on the left to 1 on the right.

  Vec3 steer_target;          ///< The point that it makes for now.
  float distance_beyond = 0;  ///< m from the aim to the goal
  float corner_speed = 0;     ///< m/s at which it can take the turn at the aim
  bool turns_right = false;   ///< At the aim; on the last leg, at the corner that it came round.
  bool last_leg = true;
  bool at_link = false;  ///< The aim is where the branch's link starts.
  bool rejoins = false;  ///< The aim is a point on the leg, since the end of the leg is hidden.
  bool has_chokepoints = false;
  bool is_coarse = false;           ///< The branch is exact only for a stretch.
  bool avoids_bodies = false;       ///< Its corners may be round bodies, so none is cut.
  bool queued = false;              ///< A request for a new branch has yet to be looked at ...
  Backlog backlog = Backlog::none;  ///< ... or waits here.
};
MANIPLE_FIELDS(PathFollower, local_path, shared_path, local_corner, shared_corner, lane, steer_target,
               distance_beyond, corner_speed, turns_right, last_leg, at_link, rejoins, has_chokepoints,
               is_coarse, avoids_bodies, queued, backlog)

/// What it does in place of following its course: while it is held, yields, detours or backs out.
struct Manoeuvre {
  Vec2 velocity;           ///< m/s
  Vec3 onward;             ///< On a detour, the point after the aim.
  bool is_urgent = false;  ///< It backs out for a move, and so outranks all moves.
  Tick until = 0;          ///< While it stands, when it may walk back to its place.
};
MANIPLE_FIELDS(Manoeuvre, velocity, onward, is_urgent, until)

/// A unit's true goal, while that is another body's place. It may make for a spot nearby instead.
struct OccupiedGoal {
  Id by;
  Vec3 goal;
  Tick since = 0;
};
MANIPLE_FIELDS(OccupiedGoal, by, goal, since)

/// What it makes for while it is pushed along: a side opening, or else the way on round a bend.
struct PassingPlace {
  Vec2 at;
  float speed = 0;         ///< m/s
  float turns_from = 0;    ///< m from an opening; 0 for the way on
  bool is_urgent = false;  ///< It is wedged, so its pusher must give it room.
  Tick until = 0;
};
MANIPLE_FIELDS(PassingPlace, at, speed, turns_from, is_urgent, until)

struct Agent {
  Phase phase = Phase::stopping;
  Trip trip = Trip::to_goal;
  bool is_player = false;
  bool is_stationary = false;  ///< Without a move, nothing shoves it.
  bool has_move = false;       ///< A move is in hand, its own or its squad's.
  bool strafes = false;        ///< It keeps to its `final_facing` as it walks.
  bool is_shared = false;      ///< It stands for all those in its squad's ranks that need none of their own.
  std::uint8_t team = 0;
  CombatParams combat;
  Id squad;
  Id group;  ///< That has reserved it.

  Vec3 goal;
  Vec2 final_facing;                ///< Zero leaves it as it arrives.
  float tolerance = 0;              ///< m
  float speed = 0;                  ///< m/s, at the most, on this errand
  float stand_off = 0;              ///< m short of the goal at which a follower stops
  float target_speed = 0;           ///< m/s at which it keeps up with a goal that moves
  bool has_taken_far_slot = false;  ///< It has taken the furthest slot.
  PathFollower path;
  Progress progress;

  RightOfWay right_of_way;
  Manoeuvre manoeuvre;
  PassingPlace passing_place;
  OccupiedGoal occupied_goal;
  Tick counterflow_ends = 0;  ///< Until then it takes itself to be in two-way traffic.
  Vec3 leash_origin;          ///< Where a soldier left its way to fight.

  Id off_mesh;  ///< While it is not ready.
  Id ai;
  Id hosted;  ///< While the host moves it.
};
MANIPLE_FIELDS(Agent, phase, trip, is_player, is_stationary, has_move, strafes, is_shared, team, combat,
               squad, group, goal, final_facing, tolerance, speed, stand_off, target_speed,
               has_taken_far_slot, path, progress, right_of_way, manoeuvre, passing_place, occupied_goal,
               counterflow_ends, leash_origin, off_mesh, ai, hosted)

/// Whether it is trying to get somewhere, and so may be expected to clear the way in time.
constexpr bool is_under_way(const Agent& agent) {
  return agent.phase == Phase::following_path || agent.phase == Phase::waiting_turn ||
         agent.phase == Phase::yielding || agent.phase == Phase::detouring ||
         agent.phase == Phase::marching || agent.phase == Phase::backing_out;
}

/// Whether the agent is under way, or waits for a path to set off on.
constexpr bool is_on_trip(const Agent& agent) {
  return is_under_way(agent) || agent.phase == Phase::planning || agent.phase == Phase::waiting_for_world;
}

/// Whether it has no move, and only walks back to its place.
constexpr bool is_returning(const Agent& agent) { return agent.trip == Trip::returning && !agent.has_move; }

inline Vec3 true_goal(const Agent& agent) {
  return agent.occupied_goal.by ? agent.occupied_goal.goal : agent.goal;
}

constexpr bool awaits_route(const Agent& agent) {
  return agent.path.queued || agent.path.backlog != Backlog::none;
}

/// Such a soldier is steered by its squad, and has no course and no goal of its own.
constexpr bool is_in_ranks(const Agent& agent) {
  return agent.phase == Phase::marching || agent.phase == Phase::on_slot;
}

constexpr bool is_at_rest(const Agent& agent) {
  return agent.phase == Phase::standing || agent.phase == Phase::on_slot;
}

}  // namespace maniple
