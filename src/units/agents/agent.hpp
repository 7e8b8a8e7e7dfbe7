// An agent: where one body is going, by what path, and how its trip is going.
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
  standing,           ///< At its goal, to which it returns if it is pushed off.
  stopping,           ///< Slowing down. The place where it stops becomes its goal.
  planning,           ///< In the queue for a path.
  waiting_for_world,  ///< The terrain answered "unknown".
  following_path,     ///< Walking along its path.
  waiting_turn,       ///< Standing aside until its turn at a passage.
  yielding,           ///< Stepping back for a moment from an immovable body.
  detouring,          ///< Going round bodies, by two waypoints.
  stuck,              ///< Has given up.
  moving_straight,    ///< A player, walking straight at its goal.
  marching,           ///< In the ranks, on a slot that its squad's march carries along.
  on_slot,            ///< In the ranks, standing on its slot.
  backing_out,        ///< Leaving a dead end, so that a friend can go in.
  waiting_at_link,    ///< Standing before a door that is being opened, or a link that is full.
  steered,            ///< Closing on a subject, at the velocity that its formation gives it in each tick.
};

enum class Trip : std::uint8_t {
  to_goal,    ///< To a goal that the agent has not yet reached.
  returning,  ///< Back to a goal that the agent was pushed off.
};

/// As a corner index: the route is finished, but not yet returned to the pool.
inline constexpr std::uint32_t kPathDone = ~0U;

/// An agent follows its own local path, if any, and then its squad's shared path, if any, on to its goal.
struct PathFollower {
  Id local_path;
  Id shared_path;
  std::uint32_t local_corner = 0;  ///< The next corner of each path. Past the last, that path is finished.
  std::uint32_t shared_corner = 0;
  float lane = 0;  ///< The agent's file in its squad, from 0 on the left to 1 on the right.

  Vec3 steer_target;          ///< The point that the agent is heading for.
  float distance_beyond = 0;  ///< m from the steer target to the goal
  float corner_speed = 0;     ///< m/s at which the turn at the steer target can be taken
  bool turns_right = false;   ///< At the steer target; on the last leg, at the previous corner.
  bool last_leg = true;
  bool at_link = false;  ///< The steer target is the entrance of the local path's link.
  bool rejoins = false;  ///< The steer target is a point on the leg, whose end is hidden.
  bool has_chokepoints = false;
  bool is_coarse = false;           ///< Only the first stretch of the local path is exact.
  bool avoids_bodies = false;       ///< The corners may go round bodies, so none is cut.
  bool queued = false;              ///< A request for a new local path has yet to be looked at.
  Backlog backlog = Backlog::none;  ///< Where that request waits afterwards.
};
MANIPLE_FIELDS(PathFollower, local_path, shared_path, local_corner, shared_corner, lane, steer_target,
               distance_beyond, corner_speed, turns_right, last_leg, at_link, rejoins, has_chokepoints,
               is_coarse, avoids_bodies, queued, backlog)

/// What an agent does instead of following its path, while it waits its turn, yields, detours, backs out or
/// is steered.
struct Manoeuvre {
  Vec2 velocity;           ///< m/s
  Vec3 onward;             ///< On a detour, the point after the steer target.
  bool is_urgent = false;  ///< Backing out for a move, which gives priority over all moves.
  Tick until = 0;          ///< For a standing agent, when it may walk back to its goal.
};
MANIPLE_FIELDS(Manoeuvre, velocity, onward, is_urgent, until)

/// A unit's true goal while another body occupies it. The unit may head for a spot nearby instead.
struct OccupiedGoal {
  Id by;
  Vec3 goal;
  Tick since = 0;
};
MANIPLE_FIELDS(OccupiedGoal, by, goal, since)

/// Where a pushed agent heads: a side opening, or else a point further on round a bend.
struct PassingPlace {
  Vec2 at;
  float speed = 0;         ///< m/s
  float turns_from = 0;    ///< m from the opening at which to turn in; 0 if there is no opening
  bool is_urgent = false;  ///< The agent is wedged, so its pusher must give it room.
  Tick until = 0;
};
MANIPLE_FIELDS(PassingPlace, at, speed, turns_from, is_urgent, until)

struct Agent {
  Phase phase = Phase::stopping;
  Trip trip = Trip::to_goal;
  bool is_player = false;
  bool is_stationary = false;  ///< Cannot be pushed unless it has a move.
  bool has_move = false;       ///< Its own move or its squad's.
  bool strafes = false;        ///< Keeps its `final_facing` while it walks.
  bool is_shared = false;      ///< Shared by the soldiers in a squad's ranks that need none of their own.
  std::uint8_t team = 0;
  CombatParams combat;
  Id squad;
  Id group;  ///< The group that has reserved the unit.

  Vec3 goal;
  Vec2 final_facing;                ///< Zero keeps the facing with which it arrives.
  float tolerance = 0;              ///< m
  float speed = 0;                  ///< m/s, the limit for this trip
  float stand_off = 0;              ///< m short of the goal at which a follower stops
  float target_speed = 0;           ///< m/s at which a follower keeps up with a moving goal
  bool has_taken_far_slot = false;  ///< The soldier has taken the furthest slot.
  PathFollower path;
  Tick counterflow_ends = 0;  ///< Until then the agent acts as in two-way traffic.
  Progress progress;
  PassingPlace passing_place;
  OccupiedGoal occupied_goal;
  RightOfWay right_of_way;

  // A walk in the open reads nothing from here on.
  Manoeuvre manoeuvre;
  Vec3 leash_origin;  ///< Where a soldier left its path to fight.
  Id off_mesh;        ///< Set while the body is not ready.
  Id ai;
  Id hosted;  ///< Set while the host moves the body.
};
MANIPLE_FIELDS(Agent, phase, trip, is_player, is_stationary, has_move, strafes, is_shared, team, combat,
               squad, group, goal, final_facing, tolerance, speed, stand_off, target_speed,
               has_taken_far_slot, path, counterflow_ends, progress, passing_place, occupied_goal,
               right_of_way, manoeuvre, leash_origin, off_mesh, ai, hosted)

/// Whether the agent is trying to get somewhere, so that others can expect it to clear the way.
constexpr bool is_under_way(const Agent& agent) {
  return agent.phase == Phase::following_path || agent.phase == Phase::waiting_turn ||
         agent.phase == Phase::yielding || agent.phase == Phase::detouring ||
         agent.phase == Phase::marching || agent.phase == Phase::backing_out ||
         agent.phase == Phase::waiting_at_link;
}

/// Whether the agent is under way, or waits for a path to set off on.
constexpr bool is_on_trip(const Agent& agent) {
  return is_under_way(agent) || agent.phase == Phase::planning || agent.phase == Phase::waiting_for_world;
}

/// Whether the agent has no move, and is only walking back to its goal.
constexpr bool is_returning(const Agent& agent) { return agent.trip == Trip::returning && !agent.has_move; }

inline Vec3 true_goal(const Agent& agent) {
  return agent.occupied_goal.by ? agent.occupied_goal.goal : agent.goal;
}

constexpr bool awaits_route(const Agent& agent) {
  return agent.path.queued || agent.path.backlog != Backlog::none;
}

/// A soldier in the ranks is steered by its squad, and has no path or goal of its own.
constexpr bool is_in_ranks(const Agent& agent) {
  return agent.phase == Phase::marching || agent.phase == Phase::on_slot;
}

constexpr bool is_at_rest(const Agent& agent) {
  return agent.phase == Phase::standing || agent.phase == Phase::on_slot;
}

}  // namespace maniple
