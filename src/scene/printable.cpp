#include <fmt/core.h>

#include "maniple/scene.hpp"

namespace maniple {

std::string printable(std::string_view text) {
  const auto code_at = [text](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
  };
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // U+0080 to U+009F are controls too.
    const bool is_high_control = code_at(at) == 0xC2 && code_at(at + 1) >= 0x80 && code_at(at + 1) < 0xA0;
    if (is_high_control) ++at;
    if (is_high_control || code_at(at) < ' ' || code_at(at) == 0x7F) {
      result += fmt::format("\\u{:04X}", code_at(at));
    } else {
      result += text[at];
    }
  }
  return result;
}

}  // namespace maniple
