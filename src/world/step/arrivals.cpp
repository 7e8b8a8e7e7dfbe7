#include "world/step/arrivals.hpp"

#include <utility>

#include "squads/ranks.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"
#include "world/step/partial_moves.hpp"

namespace maniple {
namespace {

/// A quick test for most agents in most ticks: an agent that is still on its way cannot be on its goal.
bool is_heading_for_goal(const Agent& agent) {
  return (agent.phase == Phase::following_path && agent.trip == Trip::to_goal) ||
         agent.phase == Phase::waiting_turn || agent.phase == Phase::planning;
}

void list_candidates(State& state, const Chunk& chunk, std::span<const std::uint8_t> is_far,
                     std::vector<Id>& candidates) {
  candidates.clear();
  candidates.reserve(chunk.end - chunk.begin);
  for (std::uint32_t index = chunk.begin; index < chunk.end; ++index) {
    if (is_far[index] != 0) continue;
    const Id id = {index, state.moves.generations[index]};
    Move* move = state.moves.find(id);
    if (move == nullptr) continue;
    const std::optional<Row> row = state.registry.find_row(move->who);
    if (!row || !is_heading_for_goal(state.agents[*row])) {
      candidates.push_back(id);
    } else if (move->settled != 0) {  // Saves writing the cache line back.
      move->settled = 0;
    }
  }
}

void end_if_arrived(State& state, Id id) {
  const Id who = state.moves[id].who;
  Squad* squad = state.find_squad(who);
  if (squad != nullptr && (squad->is_queued() || squad->march.is_active)) return;
  const std::span<const Id> members = state.members_of(who);
  if (!update_settle_timer(state, members, state.moves[id])) return;
  const bool is_short = state.moves[id].reach != GoalReach::whole;
  if (is_short && !is_fallback_confirmed(state, state.moves[id])) return;
  end_move(state.registry, state.moves, state.ledger, who, is_short ? Outcome::partial : Outcome::arrived);
  const auto finish = [&](Agent& agent) {
    agent.has_move = false;
    release_paths(state.agents, agent);
  };
  if (squad == nullptr) {
    finish(detach_agent(state, state.registry.row(who)));
    return;
  }
  edit_agents(state.registry, state.agents, *squad, finish);
  state.agents.routes.remove(std::exchange(squad->shared_path, {}));
}

}  // namespace

void Arrivals::skip_flowing(const State& state, std::span<const SteeringOutput> steering,
                            const ParallelFor& parallel_for) {
  is_far_.resize(state.moves.values.size());
  // With no more moves than squads, to read them all is quicker than to read the bodies.
  if (is_far_.size() - state.moves.vacant.size() <= state.squads.size()) return;
  for_each_chunk(parallel_for, steering.size(), [&](const Chunk& chunk) {
    for (Row row = chunk.begin; row < chunk.end; ++row) {
      if (!steering[row].flows || steering[row].has_lane) continue;
      if (const Id move = state.registry.entities[state.bodies.ids[row]].move) is_far_[move.index] = 1;
    }
  });
}

void Arrivals::end_moves(State& state, const ParallelFor& parallel_for) {
  const std::size_t slots = state.moves.values.size();
  if (state.moves.vacant.size() == slots) return;
  is_far_.resize(slots);
  candidates_.resize(chunk_count(slots));
  for_each_chunk(parallel_for, slots, [&](const Chunk& chunk) {
    list_candidates(state, chunk, is_far_, candidates_[chunk.number]);
  });
  for (const std::vector<Id>& candidates : candidates_) {
    for (const Id id : candidates) {
      if (state.moves.contains(id)) end_if_arrived(state, id);
    }
  }
}

}  // namespace maniple
