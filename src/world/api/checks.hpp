// What a host passes in is checked here, once. Each message starts with the name of the field at fault.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "maniple/world.hpp"

namespace maniple {

/// "`field` is `value`; it must be `rule`".
Error wrong(std::string_view field, const std::string& value, const std::string& rule);
Status in_range(std::string_view field, float value, float least, float most, std::string_view unit = "");

/// For an enum that has a `name`.
template <class Enum>
Status check_word(std::string_view field, Enum value) {
  if (!name(value).empty()) return Done{};
  std::string words = "one of " + std::string(name(Enum{}));
  // NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): the first value with no name ends the list.
  for (int next = 1; !name(static_cast<Enum>(next)).empty(); ++next)
    words += ", " + std::string(name(static_cast<Enum>(next)));
  // NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)
  return wrong(field, std::to_string(static_cast<int>(value)), words);
}

/// A pattern with its count and radius, whose fields' names start with `prefix`.
Status check_size(std::string_view prefix, Pattern pattern, int count, float radius);
Status check_gate(std::string_view field, bool gate, Pattern pattern);
Status check_speed(float speed);
Status check(Mover mover);
Status check_seconds(std::string_view field, float seconds);
Status check_point(std::string_view field, Vec3 point);
Status check_direction(std::string_view field, Vec3 direction);

/// The same, with the field's name before any message.
Status named(std::string_view field, const Status& status);

/// The first that failed.
Status all_of(std::initializer_list<Status> checks);

}  // namespace maniple
