#include "world/persistence/migrations.hpp"

#include <algorithm>
#include <utility>

namespace maniple::version_1 {

// What is out of range here leaves a lease off its chain, which validation then finds.
void migrate_ledger(const Ledger& former, maniple::Ledger& ledger) {
  std::vector<maniple::Lease>& leases = ledger.leases.values;
  for (std::size_t parent = 0; parent < std::min(leases.size(), former.leases.values.size()); ++parent) {
    for (const Id child : former.leases.values[parent].children) {
      const Id older = std::exchange(leases[parent].last_child, child);
      if (child.index < leases.size()) leases[child.index].previous_sibling = older;
    }
  }
  ledger.run_numbers.clear();
  ledger.first_holders.clear();
  for (std::uint32_t run = 0; run < former.runs.size(); ++run) {
    const std::size_t number = former.runs[run];
    if (number == 0 || number > former.first_holders.size() / Ledger::kRun) continue;
    for (std::uint32_t place = 0; place < Ledger::kRun; ++place) {
      if (const Id holder = former.first_holders[(number - 1) * Ledger::kRun + place])
        ledger.first_holder(run * Ledger::kRun + place) = holder;
    }
  }
}

void migrate_state(const State& former, maniple::State& state) {
  const Units& units = former.units;
  state.clock = units.clock;
  state.registry = units.registry;
  state.ledger = units.ledger;
  state.bodies = units.bodies;
  state.agents = {.table = units.walkers,
                  .slots = units.stations,
                  .combat = units.fighters,
                  .routes = units.routes,
                  .path_queue = units.plans,
                  .off_mesh = units.lapses,
                  .hosted = units.hosted,
                  .players = units.players,
                  .casualties = units.fallen};
  state.moves = units.moves;
  state.ai = {.seed = units.seed,
              .units = units.minds,
              .grace_ends = units.grace_ends,
              .support_calls = units.support_calls};
  state.ai.units.for_each([&](Id id) {
    // A damaged file may list more slots than it has.
    if (id.index < state.ai.units.values.size()) state.ai.units[id].conduct.calm_time = Profile{}.calm_time;
  });
  // A follower fills in its tracked goal at the next step. Version 1 had no partial moves, as a pursuit now
  // is.
  state.registry.tracked_goals = {};
  for (Move& move : state.moves.values) {
    if (move.purpose == Purpose::follow) move.tracked_goal = state.registry.tracked_goals.add({});
    move.is_partial = move.purpose == Purpose::pursue;
    if (move.is_partial)
      move.tracked_goal = state.registry.tracked_goals.add({.fallback = {.asked = move.destination}});
  }
}

void migrate_agent(const Walker& former, maniple::Agent& agent) {
  if (agent.phase == Phase::waiting_turn || agent.phase == Phase::yielding || agent.phase == Phase::detouring)
    agent.manoeuvre = {.velocity = former.aside, .onward = former.waypoint, .until = former.until};
}

void migrate_chokepoint(const Pinch& former, maniple::MarchChokepoint& chokepoint) {
  chokepoint.along = former.to;
}

void migrate_march(const March& /*former*/, maniple::March& march) {
  for (maniple::MarchChokepoint& chokepoint : march.chokepoints)
    chokepoint.along -= march.block.depth + march.block.spacing;
  // In version 1 this member also held the tick at which the block had begun to queue.
  if (march.along < march.end) march.arrived_tick = 0;
}

void number_moves(maniple::State& state) {
  std::vector<Id> moves;
  state.moves.for_each([&](Id move) { moves.push_back(move); });
  std::ranges::stable_sort(moves, {}, [&](Id move) { return state.moves[move].ticket.serial; });
  for (const Id id : moves) {
    Move& move = state.moves[id];
    move.priority_number = ++state.traffic.last_priority_number;
    for (const Id member : state.members_of(move.who))
      state.agents.table.at(state.agents.table.record_of[state.registry.row(member)])
          .right_of_way.priority_number = move.priority_number;
    if (Squad* squad = state.find_squad(move.who))
      squad->march.right_of_way.priority_number = move.priority_number;
  }
}

}  // namespace maniple::version_1
