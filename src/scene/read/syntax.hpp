// Advice for text that is not TOML.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace maniple::scene {

/// The parser's complaint about a line of `text`, with the way out if it is one of the usual slips.
std::string explain_syntax(std::string_view complaint, std::string_view text, int line);

enum class Patch : std::uint8_t {
  none,    ///< The fault may reach beyond the line, so nothing after it can be trusted.
  value,   ///< All but that one value can still be judged.
  tables,  ///< Tables were lost, whose names the rest would miss.
};

/// Makes the line valid TOML if it can: its value becomes text, or it is emptied.
Patch patch_line(std::string_view complaint, std::string& text, int line);

}  // namespace maniple::scene
