// The planning stage of a step: sorts path requests into backlogs, which share the path budget.
#pragma once

#include <compare>
#include <vector>

#include "terrain/terrain_adapter.hpp"
#include "units/ai/occupied_places.hpp"
#include "units/traffic/passage_list.hpp"
#include "world/state.hpp"
#include "world/step/partial_moves.hpp"

namespace maniple {

/// Keeps only buffers between steps.
class PathScheduler {
 public:
  void plan(State& state, const TerrainAdapter& terrain, NavQuery& nav, Route& scratch);

 private:
  class Round;

  /// A request that has just come in, and the backlog that it will join.
  struct NewRequest {
    // In the order by which requests are sorted.
    bool is_short = false;
    int cell_x = 0;  ///< Of the goal.
    int cell_z = 0;
    float goal_x = 0;
    float goal_z = 0;
    Row row = 0;
    Backlog backlog = Backlog::none;

    friend auto operator<=>(const NewRequest&, const NewRequest&) = default;
  };

  PassageList passages_;
  std::vector<Id> requests_;
  std::vector<NewRequest> new_requests_;
  OccupiedPlaces occupied_places_;
  FallbackSearch fallbacks_;
};

}  // namespace maniple
