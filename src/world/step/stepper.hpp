// Runs the stages of a tick, and owns their working memory. None of that memory is gameplay state.
#pragma once

#include <vector>

#include "crowd/crowd_solver.hpp"
#include "formations/containment.hpp"
#include "squads/combat.hpp"
#include "squads/march/block_avoidance.hpp"
#include "terrain/terrain_adapter.hpp"
#include "units/agents/steering.hpp"
#include "units/ai/hearing.hpp"
#include "units/ai/player_index.hpp"
#include "units/off_mesh/link_entry.hpp"
#include "units/off_mesh/link_traverser.hpp"
#include "units/traffic/occupied_goals.hpp"
#include "units/traffic/passage_list.hpp"
#include "world/persistence/records.hpp"
#include "world/state.hpp"
#include "world/step/arrivals.hpp"
#include "world/step/goal_renewal.hpp"
#include "world/step/path_scheduler.hpp"
#include "world/step/routine_traffic.hpp"
#include "world/step/zone_triggers.hpp"

namespace maniple {

class Stepper {
 public:
  explicit Stepper(ParallelFor parallel_for) : parallel_for_(std::move(parallel_for)) {}

  /// Replaces `events` with those of this tick.
  void step(State& state, PersistentRecords& records, TerrainAdapter& terrain, std::vector<Event>& events);

  /// A call between steps that plans with this context must then call `charge_path_work`.
  FormationContext formation_context(State& state, const TerrainAdapter& terrain) {
    nav_.use(terrain.level());
    strangers_.invalidate();
    return {state, terrain, state.scenery, nav_, scratch_, state.pattern_history, strangers_};
  }
  EncounterContext encounter_context(State& state, const TerrainAdapter& terrain) {
    return {formation_context(state, terrain), state.encounters, state.formations, containment_, neighbours_};
  }
  void charge_path_work(State& state) {
    state.agents.path_queue.debt += nav_.take_work();
    nav_.reset();
  }

 private:
  void begin_tick(State& state, const TerrainAdapter& terrain);
  void update_goals(State& state, const TerrainAdapter& terrain);
  void give_orders(State& state, const TerrainAdapter& terrain);
  void plan_paths(State& state, const TerrainAdapter& terrain);
  void move_bodies(State& state, const TerrainAdapter& terrain);
  void resolve_combat(State& state, PersistentRecords& records, const TerrainAdapter& terrain);
  void measure_results(State& state, const TerrainAdapter& terrain);

  void gather_shields(const State& state);
  void control_marches(State& state);
  void run_deferred(State& state, const TerrainAdapter& terrain, const DeferredWork& work);
  void update_traffic(State& state, const SerialCheck& check);

  ParallelFor parallel_for_;
  CrowdSolver solver_;
  NavQuery nav_;
  GoalRenewal goals_;
  PathScheduler scheduler_;
  PassageList passages_;
  RoutineTraffic routine_traffic_;
  OccupiedGoals occupied_goals_;
  NeighbourQuery neighbours_;
  LinkTraverser links_;
  ContainmentSolver containment_;
  NeighbourQuery strangers_;  ///< For the formations.
  RegionTree terrain_changes_;
  Arrivals arrivals_;
  Combat combat_;
  EnemyIndex enemies_;
  PlayerIndex players_;
  Hearing hearing_;
  ZoneTriggers zone_triggers_;
  LinkEntry link_entry_;
  BlockAvoidance block_avoidance_;
  std::vector<BlockPose> poses_;  ///< By squad.
  std::vector<Shield> shields_;
  Route scratch_;
  std::vector<SteeringOutput> steering_;
  std::vector<DeferredWork> deferred_;
};

}  // namespace maniple
