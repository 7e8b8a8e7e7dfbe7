#include "world/step/routine_traffic.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/traffic/occupied_goals.hpp"
#include "units/traffic/passing_places.hpp"
#include "units/traffic/progress_monitor.hpp"

namespace maniple {
namespace {

/// An agent leads to its route, and that to its chokepoints. Each is asked for one check before the next.
void prefetch_next_checks(const State& state, std::span<const Row> next) {
  const Agents& agents = state.agents;
  if (next.size() > 2) {
    prefetch(std::span(&agents[next[2]], 1));
    prefetch(std::span(&state.bodies.rows[next[2]], 1));
  }
  if (const Route* route = next.size() > 1 ? local_path_of(agents, agents[next[1]]) : nullptr)
    prefetch(std::span(route, 1));
  if (const Route* route = next.empty() ? nullptr : local_path_of(agents, agents[next[0]]))
    prefetch(route->chokepoints);
}

bool renews_passages(State& state, Row row, PassageList& scratch, PassageRenewals& renewals) {
  const Squad* squad = state.find_squad(state.agents[row].squad);
  return !is_pinned(state.bodies.rows[row]) && (squad == nullptr || !squad->march.is_active) &&
         renew_passages(state, row, scratch, renewals);
}

/// False if the agent may need any of the remedies of `Stepper::update_traffic`.
bool finish_routine_check(State& state, Row row, NavQuery& nav) {
  const Agent& agent = state.agents[row];
  if (agent.squad || agent.occupied_goal.by || is_hindered_near_goal(state, row) ||
      !is_advancing_steadily(state, row) || needs_passing_place(state, row, nav))
    return false;
  count_futile_time(state.clock, state.bodies.ids[row], detach_agent(state, row));
  return true;
}

}  // namespace

std::span<const SerialCheck> RoutineTraffic::check(State& state, std::span<const DeferredWork> deferred,
                                                   NeighbourQuery& neighbours, NavQuery& nav,
                                                   const ParallelFor& parallel_for) {
  left_.clear();
  if (std::ranges::all_of(deferred, [](const DeferredWork& work) { return work.traffic_checks.empty(); }))
    return left_;
  chunks_.resize(deferred.size());
  state.bodies.stats();  // It may not be brought up to date in parallel.
  // Agents that wait will need the bodies sorted, which one more task can do meanwhile.
  const std::size_t sorts = had_waiting_ && chunks_.size() > 1 ? 1 : 0;
  for_each_index(parallel_for, sorts + chunks_.size(), [&](std::size_t task) {
    if (task < sorts) {
      neighbours.sort(state.bodies);
    } else {
      check_chunk(state, deferred[task - sorts].traffic_checks, chunks_[task - sorts]);
    }
  });
  finish_renewals(state, neighbours, parallel_for);
  for (ChunkWork& work : chunks_) {
    nav.add_work(work.nav.take_work());
    left_.insert(left_.end(), work.left.begin(), work.left.end());
  }
  return left_;
}

void RoutineTraffic::check_chunk(State& state, std::span<const Row> rows, ChunkWork& work) {
  work.renewals.waiting_areas.clear();
  work.renewals.claims.clear();
  work.renewals.waiting.clear();
  work.renewals.reroutes.clear();
  work.left.clear();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    prefetch_next_checks(state, rows.subspan(i + 1));
    const bool has_renewed = renews_passages(state, rows[i], work.passages, work.renewals);
    if (!has_renewed || !finish_routine_check(state, rows[i], work.nav))
      work.left.push_back({rows[i], has_renewed});
  }
}

void RoutineTraffic::finish_renewals(State& state, NeighbourQuery& neighbours,
                                     const ParallelFor& parallel_for) {
  had_waiting_ =
      std::ranges::any_of(chunks_, [](const ChunkWork& work) { return !work.renewals.waiting.empty(); });
  if (had_waiting_) neighbours.sort(state.bodies);
  const std::size_t tasks = chunks_.size();
  for_each_index(parallel_for, tasks, [&](std::size_t task) {
    for (const Row row : chunks_[task].renewals.waiting) spread_out(state, row, neighbours);
    // Each flow is in one shard, and so takes the chunks' claims in order.
    for (std::uint32_t shard = 0; shard < ClaimBuffer::kShards; ++shard) {
      if (shard * tasks / ClaimBuffer::kShards != task) continue;
      for (const ChunkWork& work : chunks_)
        work.renewals.claims.write_shard(shard, state.traffic.flows, state.clock);
    }
  });
  for (const ChunkWork& work : chunks_) {
    for (const Row row : work.renewals.reroutes) join_backlog(state, row, Backlog::reroutes);
  }
}

}  // namespace maniple
