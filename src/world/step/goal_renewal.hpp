// The stage of a step that keeps the goals of moves up to date.
#pragma once

#include "terrain/terrain_adapter.hpp"
#include "world/state.hpp"

namespace maniple {

/// Keeps only buffers between calls.
class GoalRenewal {
 public:
  /// Starts the moves whose destination was not loaded, updates followers' goals and speeds, and queues
  /// searches for the nearest places to unreachable goals.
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
