// Moves of a single unit.
#pragma once

#include "units/context.hpp"

namespace maniple {

/// The point of a unit's surface that stands for a move's destination, if any. Arrival is judged at
/// `destination`, so the distance from there to `goal` is taken off the tolerance.
struct ResolvedGoal {
  Answer found = Answer::no;
  Vec3 destination;
  Vec3 goal;
  float tolerance = 0;
};

ResolvedGoal resolve_goal(const Bodies& bodies, Row row, const Move& move);

/// Gives the unit its goal and requests a path. Does nothing while the terrain's answer is unknown.
Answer dispatch(const TrafficContext& ctx, Row row, Move& move);

struct StartedMove {
  MoveHandle handle;
  Answer found = Answer::no;  ///< As from `dispatch`. Unless it is yes, the unit has been stopped.
};

/// Starts a unit's move, and dispatches the unit.
StartedMove start_unit_move(const UnitContext& ctx, Row row, Move move);

/// Starts a move for an owner that watches for its end. With no room at the destination, it ends at once.
MoveHandle start_owned_move(const UnitContext& ctx, Row row, const Move& move);

/// m between centres that a follower keeps from its target.
float following_distance(const Registry& registry, const Bodies& bodies, const Move& move, float own_radius);

}  // namespace maniple
