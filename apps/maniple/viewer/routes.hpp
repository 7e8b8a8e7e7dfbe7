// The four addresses that the live page uses. None of them reads a file.
#pragma once

#include "server.hpp"
#include "shared_game.hpp"

namespace maniple::cli {

Response answer(SharedGame& shared, const Request& request);

}  // namespace maniple::cli
