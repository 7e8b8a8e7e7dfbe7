#include "scene/read/size_limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "scene/limits.hpp"

namespace maniple::scene {
namespace {

/// Of the string that `text` starts with. One that is left open ends with its line, or with the text.
std::size_t string_length(std::string_view text) {
  const char mark = text[0];
  const std::string triple(3, mark);
  const bool is_long = text.starts_with(triple);
  for (std::size_t at = is_long ? 3 : 1; at < text.size(); ++at) {
    if (text[at] == '\\' && mark == '"' && !text.substr(at + 1).starts_with('\n')) {
      ++at;
    } else if (!is_long && (text[at] == mark || text[at] == '\n')) {
      return text[at] == mark ? at + 1 : at;
    } else if (is_long && text.substr(at).starts_with(triple)) {
      // It may end in one or two marks of its own.
      return std::min({text.find_first_not_of(mark, at), at + 5, text.size()});
    }
  }
  return text.size();
}

/// Counts the punctuation that stands outside strings and comments.
struct Bulk {
  std::size_t depth = 0;
  std::size_t dots = 0;  // Since the last other punctuation.
  std::size_t values = 0;
  std::size_t tables = 0;
  std::size_t dotted_keys = 0;
  bool is_value = false;  // From an equals sign to the end of its statement.

  void count(char letter) {
    switch (letter) {
      case '.': ++dots; return;
      case '=':
        dotted_keys += dots;
        ++values;
        is_value = true;
        break;
      case ',': ++values; break;
      case '[':
      case '{':
        if (letter == '{' || (depth == 0 && !is_value)) ++tables;
        ++depth;
        ++values;
        break;
      case ']':
      case '}':
        if (!is_value) dotted_keys += dots;
        if (depth > 0) --depth;
        break;
      case '\n': is_value = is_value && depth > 0; break;
      default: return;
    }
    dots = 0;
  }

  /// Empty if there is none.
  std::string excess() const {
    if (depth > kMostNesting)
      return fmt::format("brackets are nested more than {} deep; close those that are open", kMostNesting);
    if (dots >= kMostNesting && depth == 0 && is_value) return {};  // Words without their quotes.
    if (dots >= kMostNesting)
      return fmt::format("a key has more than {} parts; if this is text, put it in quotes", kMostNesting);
    const auto too_many = [](std::size_t most, std::string_view what) {
      return fmt::format("the file has more than {} {}, which is the limit; split it, or use squads", most,
                         what);
    };
    if (tables > kMostTables) return too_many(kMostTables, "tables, such as units and orders");
    if (values > kMostValues) return too_many(kMostValues, "values");
    return dotted_keys > kMostDottedKeys ? too_many(kMostDottedKeys, "dots in keys and headings") : "";
  }
};

}  // namespace

bool is_within_limits(std::string_view text, Diagnostics& diagnostics) {
  if (text.size() > kMostFileBytes) {
    diagnostics.add(0, fmt::format("it is over the limit of {} MiB; split it", kMostFileBytes / kMebibyte));
    return false;
  }
  Bulk bulk;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '"' || text[at] == '\'') {
      at += string_length(text.substr(at));
    } else if (text[at] == '#') {
      at = text.find('\n', at);
    } else {
      bulk.count(text[at++]);
      if (std::string excess = bulk.excess(); !excess.empty()) {
        diagnostics.add(1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n')),
                        std::move(excess));
        return false;
      }
    }
  }
  return true;
}

}  // namespace maniple::scene
