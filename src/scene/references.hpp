// In a reaction's orders, `$who` stands for the event's `who`. `$$x` is the name `$x`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace maniple::scene {

/// The field that a name refers to, if it is a reference.
inline std::optional<std::string_view> field_in(std::string_view name) {
  if (!name.starts_with('$') || name.starts_with("$$")) return std::nullopt;
  return name.substr(1);
}

/// The plain form of a name that is no reference.
inline std::string unescaped(const std::string& name) {
  return name.starts_with("$$") ? name.substr(1) : name;
}

}  // namespace maniple::scene
