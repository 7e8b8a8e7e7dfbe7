// The planning stage of a step: sorts path requests into backlogs, which share the path budget.
#pragma once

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
    Backlog backlog = Backlog::none;
    bool is_short = false;
    Vec3 goal;
    Row row = 0;
  };

  PassageList passages_;
  std::vector<Id> requests_;
  std::vector<NewRequest> new_requests_;
  OccupiedPlaces occupied_places_;
  FallbackSearch fallbacks_;
};

}  // namespace maniple
