// Path requests for bodies that the host navigates. Each request is a ticket on a lease under the move's
// lease, so no request outlives its move, and a late or doubled answer is ignored.
#pragma once

#include <vector>

#include "units/context.hpp"

namespace maniple {

/// s between two requests, when the goal has moved.
inline constexpr float kMinRequestInterval = 0.5F;

/// Once a tick: asks the host for the paths that agents need, and checks each body's progress.
void update_host_navigation(const UnitContext& ctx);

/// Takes the host's answer. False if the request is not the open one.
bool accept_path_answer(const UnitContext& ctx, const Request& request, PathResult result);

/// Ends the open request, if there is one, and tells the host.
void withdraw_request(Registry& registry, Moves& moves, Ledger& ledger, HostedBody& hosted);

/// Appends a `path_requested` event for each open request.
void list_path_requests(const UnitView& ctx, std::vector<Event>& requests);

}  // namespace maniple
