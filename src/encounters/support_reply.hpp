// All that passes between a formation and a Custodian: a request, and her reply. The game's own character
// gets the same two through `support_requested` and `World::answer`.
#pragma once

#include "services/context.hpp"

namespace maniple {

struct Encounters;

/// The request that awaits this Custodian's reply, or null.
const Event* request_for(const Encounters& encounters, Id custodian);

/// False, and nothing changes, if the request is not an open one.
bool accept_reply(const ServiceContext& ctx, Encounters& encounters, const Request& request, Reply reply);

}  // namespace maniple
