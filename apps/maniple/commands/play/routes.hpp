// The four addresses that the live page uses. None of them reads a file.
#pragma once

#include "commands/play/server.hpp"
#include "commands/play/shared_session.hpp"

namespace maniple::cli {

Response route(SharedSession& shared, const Request& request);

}  // namespace maniple::cli
