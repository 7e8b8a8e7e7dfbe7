// The stage of a step that keeps the goals of moves up to date.
#pragma once

#include "terrain/terrain_adapter.hpp"
#include "world/state.hpp"

namespace maniple {

/// It keeps only buffers between calls.
class GoalRenewal {
 public:
  /// Sends off the bodies whose destination was unknown, paces followers after their targets, and queues the
  /// searches for the nearest places to goals that are out of reach.
  void renew(State& state, const TerrainAdapter& terrain);

 private:
  void renew(State& state, Move& move, bool is_due);
  void follow_as_unit(State& state, Move& move, bool is_due);
  void follow_as_squad(State& state, Squad& squad, Move& move);

  /// Moving the end of a path is part of steering, and is not charged to the path budget.
  NavQuery nav_;
  Route path_;
  Route scratch_;
};

}  // namespace maniple
