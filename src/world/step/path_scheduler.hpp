// The planning stage of a step: it sorts requests into backlogs, and shares the path budget among those.
#pragma once

#include <vector>

#include "terrain/terrain_adapter.hpp"
#include "units/ai/occupied_places.hpp"
#include "units/traffic/passage_list.hpp"
#include "world/state.hpp"
#include "world/step/partial_moves.hpp"

namespace maniple {

/// It keeps only buffers between steps.
class PathScheduler {
 public:
  void plan(State& state, const TerrainAdapter& terrain, NavQuery& nav, Route& scratch);

 private:
  class Round;

  /// A request that has just come in, and the backlog that it is for.
  struct NewRequest {
    Backlog backlog = Backlog::none;
    bool is_few_steps = false;
    Vec3 goal;
    Row row = 0;
  };

  PassageList itinerary_;
  std::vector<Id> requests_;
  std::vector<NewRequest> arrivals_;
  OccupiedPlaces taken_;
  FallbackSearch fallbacks_;
};

}  // namespace maniple
