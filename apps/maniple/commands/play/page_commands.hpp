// The commands that a page sends: orders, placing bodies, pausing and saving.
#pragma once

#include <string>
#include <string_view>

#include "commands/play/session.hpp"

namespace maniple::cli {

/// Carries out one command, a JSON object. Gives a message for the user, which is usually empty.
Result<std::string> run_page_command(Session& session, std::string_view command);

}  // namespace maniple::cli
