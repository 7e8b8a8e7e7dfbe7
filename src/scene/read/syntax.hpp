// Advice for text that is not TOML, and recovery from it, since toml++ stops at its first error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace maniple::scene {

/// The parser's message about a line of `text`, with the fix if the mistake is a common one.
std::string explain_syntax(std::string_view message, std::string_view text, int line);

enum class Patch : std::uint8_t {
  none,    ///< The fault may reach beyond the line, so nothing after it can be trusted.
  value,   ///< All but that one value can still be checked.
  tables,  ///< Tables were lost, whose names the rest would miss.
};

/// Makes the line valid TOML if it can: its value becomes text, or it is emptied.
Patch patch_line(std::string_view message, std::string& text, int line);

}  // namespace maniple::scene
