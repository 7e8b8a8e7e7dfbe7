#include "world/step/arrivals.hpp"

#include <utility>

#include "squads/ranks.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"
#include "world/step/partial_moves.hpp"

namespace maniple {
namespace {

/// A quick test for most agents in most ticks: an agent that still follows its path cannot be on its goal.
bool is_heading_for_goal(const Agent& agent) {
  return agent.phase == Phase::following_path && agent.trip == Trip::to_goal;
}

}  // namespace

void end_arrived_moves(State& state) {
  state.moves.for_each([&](Id id) {
    const Id who = state.moves[id].who;
    if (const std::optional<Row> row = state.registry.find_row(who);
        row && is_heading_for_goal(state.agents[*row])) {
      if (state.moves[id].settled != 0) state.moves[id].settled = 0;  // Saves writing the cache line back.
      return;
    }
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
  });
}

}  // namespace maniple
