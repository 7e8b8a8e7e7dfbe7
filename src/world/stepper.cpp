#include "world/stepper.hpp"

#include <algorithm>
#include <utility>

#include "formations/members.hpp"
#include "formations/summons.hpp"
#include "squads/drill.hpp"
#include "squads/ranks.hpp"
#include "squads/reshuffle.hpp"
#include "squads/roll_call.hpp"
#include "squads/trunk.hpp"
#include "units/errands.hpp"
#include "units/hosting.hpp"
#include "units/links.hpp"
#include "units/mind/autonomy.hpp"
#include "units/moves.hpp"
#include "units/path_requests.hpp"
#include "units/traffic/admission.hpp"
#include "units/traffic/dead_ends.hpp"
#include "units/traffic/monitor.hpp"
#include "units/traffic/plugs.hpp"
#include "units/traffic/refuges.hpp"
#include "units/zones.hpp"
#include "world/battle.hpp"
#include "world/changes.hpp"
#include "world/orders.hpp"

namespace maniple {
namespace {

void remember_poses(Bodies& bodies) {
  bodies.previous_positions = bodies.positions;
  bodies.previous_facings = bodies.facings;
}

void publish(Units& units, std::vector<Event>& events) {
  ++units.clock.tick;
  events = units.registry.pending;
  units.registry.pending.clear();
  for (Event& event : events) event.tick = units.clock.tick;
}

}  // namespace

void Stepper::step(State& state, Chronicle& chronicle, const Landscape& landscape,
                   std::vector<Event>& events) {
  surveyor_.use(landscape.level());
  remember_poses(state.units.bodies);
  state.units.flows.age(state.units.clock);
  age_plugs(state.units);
  seat_hosted(state.units, state.scenery, neighbours_);
  heed_changes(state);
  meet_deadlines(state);
  note_locks(state.units.ledger, state.encounters.consoles);
  goals_.renew(state, landscape);
  command_formations(state.formations, field(state, landscape));
  command_squads(state);
  pass_the_time(state.units, surveyor_, scratch_);
  planner_.plan(state, landscape, surveyor_, scratch_);
  guide_navigated(state.units);
  move_bodies(state);
  unseat_hosted(state.units);
  combat_.fight(state.units, state.squads);
  if (!state.units.fallen.empty()) {
    bury_the_fallen(state, chronicle);
    sweep_encounters(theatre(state, landscape));
  }
  measure_arrivals(state);
  judge_formations(state.formations, warden_, field(state, landscape));
  gather_shields(state);
  watch_for_players(state.units, Perception(landscape, state.scenery), shields_);
  watch_zones(state.units);
  play_encounters(theatre(state, landscape));
  settle_work(state);
  publish(state.units, events);
}

void Stepper::gather_shields(const State& state) {
  shields_.clear();
  for_each_shield(state.units, state.formations, [&](const Shield& shield) { shields_.push_back(shield); });
}

void Stepper::move_bodies(State& state) {
  Units& units = state.units;
  const int beats = beats_in_tick(units.bodies.gauge(), units.clock.rate);
  units.clock.beat_length = 1 / static_cast<float>(units.clock.rate * beats);
  gather_shields(state);
  resize_snugly(intents_, units.bodies.size());
  poses_.resize(state.squads.size());
  calls_.resize(chunk_count(units.bodies.size()));

  for (int beat = 0; beat < beats; ++beat, ++units.clock.beat) {
    lead_squads(state);
    for_each_chunk(parallel_for_, units.bodies.size(), [&](const Chunk& chunk) {
      steer(units, chunk, intents_, calls_[chunk.number]);
      drill(units, state.squads, poses_, chunk, intents_, calls_[chunk.number]);
    });
    if (std::ranges::any_of(calls_, &Calls::any_awake))
      solver_.move({units.bodies, intents_, units.clock, shields_}, parallel_for_);
    riding_.move(units, state.scenery, neighbours_, surveyor_);
    neighbours_.forget();
    taken_goals_.forget();
    for (const Calls& calls : calls_) answer(state, calls);
  }
}

void Stepper::lead_squads(State& state) {
  traffic_.forget();
  for (std::size_t i = 0; i < state.squads.size(); ++i) {
    Squad& squad = state.squads[i];
    if (!state.units.registry.entities[squad.id].move) continue;
    // A slot is where the soldier should be now; its drift takes the soldier on through the beat.
    if (squad.march.is_on) poses_[i] = pose_at(squad.march, squad.march.along);
    lead(state.units, state.squads, squad, traffic_, neighbours_, itinerary_, surveyor_);
  }
}

void Stepper::answer(State& state, const Calls& calls) {
  Units& units = state.units;
  for (const Row row : calls.for_falling_out) own_walker(units, row);
  for (const Row row : calls.for_posting) post(units, *state.find_squad(units.walkers[row].squad), row);
  for (const Row row : calls.for_plans) request_plan(units, row);
  for (const Row row : calls.for_upkeep) join_backlog(units, row, Backlog::upkeep);
  for (const Row row : calls.for_links) ask_for_link(units, state.scenery, neighbours_, row);
  for (const Row row : calls.for_attention) attend(state, row);
}

void Stepper::attend(State& state, Row row) {
  Units& units = state.units;
  if (is_pinned(units.bodies.rows[row]) && under_way(units.walkers[row])) return;
  const Squad* squad = state.find_squad(units.walkers[row].squad);
  // A straggler goes by its block's turn.
  const bool is_through =
      (squad == nullptr || !squad->march.is_on) && pass_through(units, row, neighbours_, itinerary_);
  if (squad != nullptr && !squad->march.is_on) {
    if (is_through) take_furthest_slot(units, *squad, row);
    swap_with_blocker(units, row, surveyor_);
    leave_trunk_if_opposed(units, row);
  }
  if (squad == nullptr || (!squad->march.is_on && !squad->front.is_near_enemy))
    taken_goals_.attend(units, row, neighbours_, surveyor_);
  slip_out_of_squad(units, row);
  seek_refuge(units, row, surveyor_);
  return_in_order(units, row, neighbours_, surveyor_);
  monitor_progress(units, row, neighbours_, surveyor_, shields_);
  fail_if_stuck(state, row);
}

}  // namespace maniple
