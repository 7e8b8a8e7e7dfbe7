// All that passes between a formation and a Custodian: a request, and her reply. A game's own Custodian uses
// `support_requested` and `World::answer` for the same two.
#pragma once

#include "services/context.hpp"

namespace maniple {

struct Encounters;

/// The request that awaits this Custodian's reply, or null.
const Event* request_for(const Encounters& encounters, Id custodian);

/// Records a reply. Returns false and changes nothing if the request is not open.
bool accept_reply(const ServiceContext& ctx, Encounters& encounters, const Request& request, Reply reply);

}  // namespace maniple
