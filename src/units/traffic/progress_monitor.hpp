// The progress monitor: where a body that walks is found to be stuck. It follows the chain of who waits
// for whom. A queue that is being served is waited in. Friends who are at a dead end are let out. What may
// not be moved is yielded to, gone round, or avoided by another route; only then does the move end as
// blocked.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// Seconds for which neither the walker nor any body that it waits for has got any further.
inline float stalled_for(const Clock& clock, const Agents& agents, Row row) {
  return clock.seconds_since(agents[row].progress.progress_tick);
}

/// The body that it waits for: the one in its way, or the one whose turn it is.
Id awaited_by(const Bodies& bodies, const Agents& agents, Row row);

/// Whether nothing will make `other` give way to the body in `row`.
bool is_immovable(const Bodies& bodies, const Agents& agents, Row row, Row other);

struct WaitChain {
  Id cause;                   ///< The body at the end of the chain, if there is one.
  bool is_immovable = false;  ///< That body may not be moved.
  Tick progress_tick = 0;     ///< When one in the chain last got any further.
  Tick record_tick = 0;       ///< When one of them last got further than ever before.
};

/// Follows the chain from `first`, whom the body in `row` waits for.
WaitChain follow_wait_chain(const AgentView& ctx, Row row, Id first);

/// Gives up as blocked. One without a move tries again when that body has moved.
void give_up(const AgentContext& ctx, Row row, Id cause);

/// Takes the next remedy that is due. For one that is stuck without a move, tries again once the way is
/// clear.
void monitor_progress(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav,
                      std::span<const Shield> shields);

}  // namespace maniple
