// From a word to the enumerator that `name` gives it for.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace maniple::cli {

/// In the order of the enumerators.
template <class Enum>
std::vector<std::string_view> enum_names() {
  std::vector<std::string_view> names;
  while (!name(static_cast<Enum>(names.size())).empty())
    names.push_back(name(static_cast<Enum>(names.size())));
  return names;
}

template <class Enum>
std::optional<Enum> parse_enum(std::string_view word) {
  for (int value = 0; !name(static_cast<Enum>(value)).empty(); ++value) {
    if (name(static_cast<Enum>(value)) == word) return static_cast<Enum>(value);
  }
  return std::nullopt;
}

}  // namespace maniple::cli
