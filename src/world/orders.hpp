// The moves of units and squads alike, from the order to its outcome. Used by both the API and the step.
#pragma once

#include "maniple/defs.hpp"
#include "world/state.hpp"

namespace maniple {

/// `who` must be a free unit or a squad with soldiers, and the definition must have been checked.
Serial order_move(State& state, Id who, const MoveDef& def, Purpose purpose = Purpose::order);
Serial order_follow(State& state, Id who, const FollowDef& def);

/// Gives a squad's current move another destination and facing.
void retarget_squad(const AgentContext& ctx, Squad& squad, const MoveDef& def);

/// Where a squad's anchor goes for an order to a point.
Vec3 anchor_for(const Registry& registry, const Bodies& bodies, const Squad& squad, Vec3 to, float snap);

/// The target's place on the follower's surface. If there is none, the move now waits or falls back.
Place locate_target(State& state, Move& move);

/// Stops a unit, or a squad's soldiers. Their move stays open.
void stop_bodies(State& state, Id who);

/// Ends the current move, if any, and stops the bodies.
void cancel_move(State& state, Id who, Outcome why, Id blocker = {});

/// If the agent has given up, ends the move that it is part of.
void fail_if_stuck(State& state, Row row);

/// For a move whose goals are no longer on the surface: finds new goals, or else waits or fails.
void find_goals_again(State& state, Id who);

/// Ends the moves that have waited too long for terrain to load.
void expire_deadlines(State& state);

}  // namespace maniple
