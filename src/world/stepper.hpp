// The stages of a tick, and the memory that they work in. None of that memory is state.
#pragma once

#include <vector>

#include "crowd/solver.hpp"
#include "formations/containment.hpp"
#include "squads/combat.hpp"
#include "squads/traffic.hpp"
#include "terrain/landscape.hpp"
#include "units/riding.hpp"
#include "units/steering.hpp"
#include "units/traffic/itinerary.hpp"
#include "units/traffic/taken_goals.hpp"
#include "world/chronicle.hpp"
#include "world/goal_renewal.hpp"
#include "world/planner.hpp"
#include "world/state.hpp"

namespace maniple {

class Stepper {
 public:
  explicit Stepper(ParallelFor parallel_for) : parallel_for_(std::move(parallel_for)) {}

  /// Replaces `events` with those of this tick.
  void step(State& state, Chronicle& chronicle, const Landscape& landscape, std::vector<Event>& events);

  /// For a call between steps that plans, after which `settle_work` must charge it to the budget.
  Field field(State& state, const Landscape& landscape) {
    surveyor_.use(landscape.level());
    return {state.units, landscape, state.scenery, surveyor_, scratch_, state.repertoire};
  }
  Theatre theatre(State& state, const Landscape& landscape) {
    return {state.encounters, state.formations, warden_, field(state, landscape)};
  }
  void settle_work(State& state) {
    state.units.plans.debt += surveyor_.take_work();
    surveyor_.forget();
  }

 private:
  void gather_shields(const State& state);
  void move_bodies(State& state);
  void lead_squads(State& state);
  void answer(State& state, const Calls& calls);
  void attend(State& state, Row row);

  ParallelFor parallel_for_;
  Solver solver_;
  Surveyor surveyor_;
  GoalRenewal goals_;
  Planner planner_;
  Itinerary itinerary_;
  TakenGoals taken_goals_;
  Neighbours neighbours_;
  Riding riding_;
  Warden warden_;
  Combat combat_;
  Traffic traffic_;
  std::vector<Pose> poses_;  ///< By squad.
  std::vector<Shield> shields_;
  Route scratch_;
  std::vector<Intent> intents_;
  std::vector<Calls> calls_;
};

}  // namespace maniple
