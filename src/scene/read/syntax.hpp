// Advice for text that is not TOML.
#pragma once

#include <string>
#include <string_view>

namespace maniple::scene {

/// The parser's complaint about a line of `text`, with the way out if it is one of the usual slips.
std::string explain_syntax(std::string_view complaint, std::string_view text, int line);

}  // namespace maniple::scene
