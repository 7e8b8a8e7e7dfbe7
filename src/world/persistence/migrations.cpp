#include "world/persistence/migrations.hpp"

#include <algorithm>

namespace maniple::version_1 {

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

void number_moves(State& state) {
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
