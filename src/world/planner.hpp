// The planning stage of a step: it sorts requests into backlogs, and shares the path budget among those.
#pragma once

#include <vector>

#include "terrain/landscape.hpp"
#include "units/mind/taken_places.hpp"
#include "units/traffic/itinerary.hpp"
#include "world/fallback.hpp"
#include "world/state.hpp"

namespace maniple {

/// It keeps only buffers between steps.
class Planner {
 public:
  void plan(State& state, const Landscape& landscape, Surveyor& surveyor, Route& scratch);

 private:
  class Round;

  /// A request that has just come in, and the backlog that it is for.
  struct Arrival {
    Backlog backlog = Backlog::none;
    bool is_few_steps = false;
    Vec3 goal;
    Row row = 0;
  };

  Itinerary itinerary_;
  std::vector<Id> requests_;
  std::vector<Arrival> arrivals_;
  TakenPlaces taken_;
  FallbackSearch fallbacks_;
};

}  // namespace maniple
