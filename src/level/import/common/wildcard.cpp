#include "level/import/common/wildcard.hpp"

#include <optional>
#include <utility>

namespace maniple::importer {
namespace {

void drop_character(std::string_view& text) {
  text.remove_prefix(1);
  while (!text.empty() && (static_cast<unsigned char>(text[0]) & 0xC0U) == 0x80) text.remove_prefix(1);
}

}  // namespace

// After a mismatch only the last star need take another character, so there is no recursion.
bool matches(std::string_view pattern, std::string_view name) {
  std::optional<std::pair<std::string_view, std::string_view>> after_star;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = {pattern, name};
    } else if (pattern.starts_with('?')) {
      pattern.remove_prefix(1);
      drop_character(name);
    } else if (pattern.starts_with(name[0])) {
      pattern.remove_prefix(1);
      name.remove_prefix(1);
    } else if (after_star) {
      drop_character(after_star->second);
      pattern = after_star->first;
      name = after_star->second;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace maniple::importer
