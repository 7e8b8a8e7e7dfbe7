// The progress monitor finds stuck agents, by following the chain of who waits for whom. An agent waits in a
// queue that is moving, and lets friends out of a dead end. At an immovable body it yields, then detours,
// then tries another route; only then does its move end as blocked.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// Seconds for which neither the agent nor any body that it waits for has advanced.
inline float stalled_for(const Clock& clock, const Agents& agents, Row row) {
  return clock.seconds_since(agents[row].progress.progress_tick);
}

/// The body that the agent waits for: its blocker, or the body whose turn it is.
Id awaited_by(const Bodies& bodies, const Agents& agents, Row row);

/// Whether nothing will make `other` give way to the body in `row`.
bool is_immovable(const Bodies& bodies, const Agents& agents, Row row, Row other);

struct WaitChain {
  Id cause;                   ///< The body at the end of the chain, if there is one.
  bool is_immovable = false;  ///< That body cannot be pushed.
  Tick progress_tick = 0;     ///< When a body in the chain last advanced.
  Tick record_tick = 0;       ///< When a body in the chain last beat its record.
};

/// Follows the chain from `first`, which is the body that `row` waits for.
WaitChain follow_wait_chain(const AgentView& ctx, Row row, Id first);

/// Gives up as blocked. An agent without a move tries again when `cause` has moved.
void give_up(const AgentContext& ctx, Row row, Id cause);

/// Whether the agent is advancing on a move, so that `monitor_progress` would only `count_futile_time`.
bool is_advancing_steadily(const AgentView& ctx, Row row);

/// Adds a period to the time that an advancing agent has walked since it last beat its record.
void count_futile_time(const Clock& clock, Id who, Agent& agent);

/// Applies the next remedy that is due. A stuck agent without a move tries again once the way is clear.
void monitor_progress(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav,
                      std::span<const Shield> shields);

}  // namespace maniple
