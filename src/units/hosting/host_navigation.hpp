// Errands of bodies that the host navigates. Each request is a ticket on a lease under the move's own, so
// none outlives its move, and a late or doubled answer finds nothing to answer.
#pragma once

#include <vector>

#include "units/context.hpp"

namespace maniple {

/// Seconds since the last request, before another for a goal that has moved.
inline constexpr float kMinRequestInterval = 0.5F;

/// Once a tick: asks the host for what each errand needs, and judges how the body is getting on.
void update_host_navigation(const UnitContext& ctx);

/// False if the request is not the open one.
bool accept_path_answer(const UnitContext& ctx, const Request& request, PathResult result);

/// Ends the open request, if there is one, and tells the host.
void withdraw_request(Registry& registry, Moves& moves, Ledger& ledger, HostedBody& hosted);

/// Puts before the events a `path_requested` for each open request that has none among them.
void repeat_requests(const UnitView& ctx, std::vector<Event>& events);

}  // namespace maniple
