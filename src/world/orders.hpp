// Moves of units and squads alike, from the order to the verdict.
#pragma once

#include "maniple/defs.hpp"
#include "world/state.hpp"

namespace maniple {

/// `who` must be a free unit or a squad with soldiers, and the definition must have been checked.
Serial order_move(State& state, Id who, const MoveDef& def, Purpose purpose = Purpose::order);
Serial order_follow(State& state, Id who, const FollowDef& def);

/// Gives the move that a squad has in hand another destination and facing.
void aim_again(Units& units, Squad& squad, const MoveDef& def);

/// Ends the move in hand, if any, and stops the bodies.
void call_off(State& state, Id who, Outcome why, Id blocker = {});

/// One walker that has given up ends the move that it is part of.
void fail_if_stuck(State& state, Row row);

/// For a move whose goals are no longer on the surface: finds others, or waits, or fails.
void find_goals_again(State& state, Id who);

/// Ends the moves that have waited too long for missing world.
void meet_deadlines(State& state);

/// Sends off the units whose destination was unknown, and points followers at where their targets now are.
void renew_goals(State& state);

/// Ends the moves whose bodies have settled on their goals.
void measure_arrivals(State& state);

}  // namespace maniple
