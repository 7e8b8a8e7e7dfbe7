#include "world/step/stepper.hpp"

#include <algorithm>
#include <utility>

#include "formations/lifecycle.hpp"
#include "formations/members.hpp"
#include "squads/march/march_controller.hpp"
#include "squads/ranks.hpp"
#include "squads/shared_path.hpp"
#include "squads/slot_steering.hpp"
#include "squads/slot_swaps.hpp"
#include "squads/squad_pass.hpp"
#include "units/agents/goals.hpp"
#include "units/ai/pastimes.hpp"
#include "units/ai/reactions.hpp"
#include "units/hosting/host_navigation.hpp"
#include "units/hosting/host_poses.hpp"
#include "units/off_mesh/doors.hpp"
#include "units/traffic/dead_ends.hpp"
#include "units/traffic/passage_entry.hpp"
#include "units/traffic/passing_places.hpp"
#include "units/traffic/progress_monitor.hpp"
#include "units/traffic/static_blockers.hpp"
#include "world/doors_and_links.hpp"
#include "world/orders.hpp"
#include "world/step/battle.hpp"
#include "world/step/terrain_changes.hpp"

namespace maniple {
namespace {

/// What a check of a small squad's march reads, beyond the squad.
void prefetch_march_check(const State& state, const Squad& squad) {
  prefetch(std::span(&state.agents.table.at(squad.shared_agent), 1));
  const Row row = state.registry.row(squad.soldiers.front());
  prefetch(std::span(&state.agents.slots[row], 1));
  prefetch(std::span(&state.agents.combat[row], 1));
}

void publish_events(Clock& clock, Registry& registry, std::vector<Event>& events) {
  ++clock.tick;
  std::vector<Event>& pending = registry.pending_events;
  if (pending.size() <= events.capacity()) {
    events = pending;
    pending.clear();
  } else {
    // Hand over the largest burst so far, rather than copy it to new pages.
    events = std::exchange(pending, {});
    pending.reserve(events.capacity());
  }
  for (Event& event : events) event.tick = clock.tick;
}

}  // namespace

void Stepper::step(State& state, PersistentRecords& records, TerrainAdapter& terrain,
                   std::vector<Event>& events) {
  update_doors(state, terrain);
  terrain.catch_up(state.scenery);
  begin_tick(state, terrain);
  react_to_terrain_changes(state, terrain, terrain_changes_);
  update_goals(state, terrain);
  give_orders(state, terrain);
  plan_paths(state, terrain);
  move_bodies(state, terrain);
  resolve_combat(state, records, terrain);
  measure_results(state, terrain);
  update_encounters(encounter_context(state, terrain));
  charge_path_work(state);
  publish_events(state.clock, state.registry, events);
}

void Stepper::begin_tick(State& state, const TerrainAdapter& terrain) {
  nav_.use(terrain.level());
  state.bodies.previous_positions = state.bodies.positions;
  state.bodies.previous_facings = state.bodies.facings;
  state.traffic.flows.age(state.clock);
  prune_static_blockers(state.registry, state.bodies, state.traffic);
  snap_hosted_to_surface(state, {state.scenery, terrain}, neighbours_);
}

void Stepper::update_goals(State& state, const TerrainAdapter& terrain) {
  expire_deadlines(state);
  latch_locks(state.ledger, state.encounters.controls);
  goals_.renew(state, terrain);
}

void Stepper::give_orders(State& state, const TerrainAdapter& terrain) {
  update_formations(state.formations, formation_context(state, terrain));
  enemies_.invalidate();
  update_brains(state, enemies_);
  hearing_.update(state, {state.scenery, terrain}, state.path_budget, nav_, scratch_);
  update_pastimes(state, nav_, scratch_);
}

void Stepper::plan_paths(State& state, const TerrainAdapter& terrain) {
  scheduler_.plan(state, terrain, nav_, scratch_);
  open_doors_for_host(state, {state.scenery, terrain}, nav_, scratch_);
  update_host_navigation(state);
}

void Stepper::resolve_combat(State& state, PersistentRecords& records, const TerrainAdapter& terrain) {
  combat_.update(state, state.squads, enemies_);
  if (state.agents.casualties.empty()) return;
  remove_casualties(state, records);
  end_broken_encounters(encounter_context(state, terrain));
}

void Stepper::measure_results(State& state, const TerrainAdapter& terrain) {
  arrivals_.end_moves(state, parallel_for_);
  measure_formations(state.formations, containment_, formation_context(state, terrain));
  gather_shields(state);
  watch_for_players(state, Perception(terrain, state.scenery), players_, shields_);
  zone_triggers_.update(state);
}

void Stepper::gather_shields(const State& state) {
  shields_.clear();
  for_each_shield(state.registry, state.agents, state.ai, state.formations,
                  [&](const Shield& shield) { shields_.push_back(shield); });
}

void Stepper::move_bodies(State& state, const TerrainAdapter& terrain) {
  const int substeps = substeps_in_tick(state.bodies.stats(), state.clock.rate);
  state.clock.substep_length = 1 / static_cast<float>(state.clock.rate * substeps);
  gather_shields(state);
  resize_tight(steering_, state.bodies.size());
  poses_.resize(state.squads.size());
  arrivals_.begin_tick(state.moves);
  deferred_.resize(chunk_count(state.bodies.size()));

  for (int substep = 0; substep < substeps; ++substep, ++state.clock.substep) {
    control_marches(state);
    for_each_chunk(parallel_for_, state.bodies.size(), [&](const Chunk& chunk) {
      steer(state, chunk, steering_, deferred_[chunk.number]);
      steer_soldiers(state, state.squads, poses_, chunk, steering_, deferred_[chunk.number]);
    });
    if (std::ranges::any_of(deferred_, &DeferredWork::any_awake))
      solver_.move({state.bodies, steering_, state.clock, shields_}, parallel_for_);
    links_.move(state, {state.scenery, terrain}, neighbours_, nav_);
    neighbours_.invalidate();
    occupied_goals_.invalidate();
    link_entry_.invalidate();
    for (const DeferredWork& work : deferred_) run_deferred(state, terrain, work);
    for (const SerialCheck& check :
         routine_traffic_.check(state, deferred_, neighbours_, nav_, parallel_for_))
      update_traffic(state, check);
  }
  return_hosted_to_host(state);
  arrivals_.skip_flowing(state, steering_, parallel_for_);
}

void Stepper::control_marches(State& state) {
  constexpr std::size_t kSquadsAhead = 4;
  const StaggeredTimer check_timer(state.clock, kMarchCheckPeriod);
  block_avoidance_.invalidate();
  for (std::size_t i = 0; i < state.squads.size(); ++i) {
    prefetch_squads_after(state.squads, i);
    const Squad& later = state.squads[std::min(i + kSquadsAhead, state.squads.size() - 1)];
    if (later.march.is_active && !later.soldiers.empty() && check_timer.is_due(later.id))
      prefetch_march_check(state, later);
    Squad& squad = state.squads[i];
    const Id move = state.registry.entities[squad.id].move;
    if (!move) continue;
    // The pose says where the slots are now. A slot's velocity carries its soldier on through the substep.
    if (squad.march.is_active) poses_[i] = pose_at(squad.march, squad.march.along);
    control_march(state, state.squads, squad, block_avoidance_, neighbours_, passages_, nav_);
    arrivals_.note_march(move, squad.march.is_active);
  }
}

void Stepper::run_deferred(State& state, const TerrainAdapter& terrain, const DeferredWork& work) {
  for (const Row row : work.leaving_ranks) detach_agent(state, row);
  for (const Row row : work.back_on_slot)
    settle_on_slot(state.bodies, state.agents, *state.find_squad(state.agents[row].squad), row);
  for (const Row row : work.path_requests) request_path(state.bodies, state.agents, row);
  for (const Row row : work.refinements) join_backlog(state, row, Backlog::refinement);
  for (const LinkApproach approach : work.link_entries)
    link_entry_.try_enter(state, {state.scenery, terrain}, neighbours_, approach);
}

void Stepper::update_traffic(State& state, const SerialCheck& check) {
  const Row row = check.row;
  if (is_pinned(state.bodies.rows[row]) && is_under_way(state.agents[row])) return;
  const Squad* squad = state.find_squad(state.agents[row].squad);
  // A straggler from a marching block uses the block's turn at a passage.
  const bool is_through = !check.has_renewed_passages && (squad == nullptr || !squad->march.is_active) &&
                          update_passages(state, row, neighbours_, passages_);
  if (squad != nullptr && !squad->march.is_active) {
    if (is_through) take_furthest_slot(state, *squad, row);
    swap_with_blocker(state, row, nav_);
    leave_shared_path_if_opposed(state, row);
  }
  if (squad == nullptr || (!squad->march.is_active && !squad->battle.is_near_enemy))
    occupied_goals_.update(state, row, neighbours_, nav_);
  slip_out_of_squad(state, row);
  find_passing_place(state, row, nav_);
  return_in_order(state, row, neighbours_, nav_);
  monitor_progress(state, row, neighbours_, nav_, shields_);
  fail_if_stuck(state, row);
}

}  // namespace maniple
