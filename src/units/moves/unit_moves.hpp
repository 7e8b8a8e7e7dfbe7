// The moves of a unit on its own.
#pragma once

#include "units/context.hpp"

namespace maniple {

/// Where a move's destination puts a unit, if anywhere. Arrival is judged at `destination`, so a goal that
/// had to shift from it has that much less tolerance.
struct ResolvedGoal {
  Answer found = Answer::no;
  Vec3 destination;
  Vec3 goal;
  float tolerance = 0;
};

ResolvedGoal resolve_goal(const Bodies& bodies, Row row, const Move& move);

/// Gives the unit its goal and asks for a path. It does nothing while the terrain's answer is unknown.
Answer dispatch(const TrafficContext& ctx, Row row, Move& move);

/// Starts a move for an owner that will watch for its end. If there is no room there, it has ended already.
MoveHandle begin_move(const UnitContext& ctx, Row row, Move move);

/// m between centres that a follower keeps from its target.
float following_distance(const Registry& registry, const Bodies& bodies, const Move& move, float own_radius);

}  // namespace maniple
