// Links that the game carries out. Each body on one has a share of the link's lease, with a deadline, and the
// game answers its ticket. The lease is not under the move's, since a lift does not stop for a new order.
#pragma once

#include <optional>
#include <vector>

#include "terrain/scenery.hpp"
#include "units/context.hpp"

namespace maniple {

/// Whether the link is full, or is carrying bodies the other way.
bool is_link_busy(const UnitView& ctx, const Link& link, const Crossing& crossing);

/// Asks the game to carry a body that has just entered the link.
void request_crossing(const UnitContext& ctx, OffMeshState& state, const Link& link);

/// Ends the request, if it is open. The body keeps its place on the link until it gets off.
void end_crossing_request(const UnitContext& ctx, OffMeshState& state, Conclusion conclusion);

/// Ends the request as well, and frees the body's place.
void release_crossing(const UnitContext& ctx, OffMeshState& state, Conclusion conclusion);

/// Ends the requests of all who are on a link that is being removed.
void release_crossings_of(const UnitContext& ctx, Id link);

/// The state of the body whose open ticket this is, or null.
OffMeshState* find_crossing(const UnitContext& ctx, const Request& request);

/// Appends a `crossing_requested` event for each open request.
void list_crossing_requests(const Agents& agents, std::vector<Event>& requests);

}  // namespace maniple
