// What a page can ask of the game.
#pragma once

#include <string>
#include <string_view>

#include "commands/play/session.hpp"

namespace maniple::cli {

/// Carries out one command, a JSON object. Gives a message for the user, which is usually empty.
Result<std::string> obey(Game& game, std::string_view command);

}  // namespace maniple::cli
