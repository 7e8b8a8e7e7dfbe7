// The pieces that checks of a host's arguments are made of. Each error has the name of the field at fault.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/enums.g.hpp"
#include "maniple/world.hpp"

namespace maniple {

/// "`field` is `value`; it must be `rule`".
Error wrong(std::string_view field, const std::string& value, const std::string& rule);
Status in_range(std::string_view field, float value, float least, float most, std::string_view unit = "");

template <class Enum>
Status check_enum(std::string_view field, Enum value) {
  if (!spelling(value).empty()) return Done{};
  std::string words = "one of " + std::string(spelling(Enum{}));
  // NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): the first value with no name ends the list.
  for (int next = 1; !spelling(static_cast<Enum>(next)).empty(); ++next)
    words += ", " + std::string(spelling(static_cast<Enum>(next)));
  // NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)
  return wrong(field, std::to_string(static_cast<int>(value)), words);
}

Status check_seconds(std::string_view field, float seconds);
Status check_point(std::string_view field, Vec3 point);
Status check_direction(std::string_view field, Vec3 direction);

/// The status, with the field's name before any message.
Status named(std::string_view field, const Status& status);

/// The first that failed.
Status all_of(std::initializer_list<Status> checks);

enum class FieldRule : std::uint8_t { none, range, point, direction };

/// What the API's description says of one field.
struct FieldSpec {
  std::string_view name;
  FieldRule rule = FieldRule::none;
  float least = 0;
  float most = 0;
  std::string_view unit = {};  ///< With a space before it.
};

/// An optional that is unset is valid, and a list is checked element by element.
template <class Value>
Status check_field(const FieldSpec& field, const Value& value) {
  if constexpr (requires { value.has_value(); }) {
    if (value) return check_field(field, *value);
  } else if constexpr (requires { value.begin(); }) {
    for (const auto& element : value) {
      if (Status valid = check_field(field, element); !valid) return valid;
    }
  } else if constexpr (std::is_enum_v<Value>) {
    return check_enum(field.name, value);
  } else if constexpr (std::is_same_v<Value, Vec3>) {
    if (field.rule == FieldRule::point) return check_point(field.name, value);
    if (field.rule == FieldRule::direction) return check_direction(field.name, value);
  } else if constexpr (std::is_arithmetic_v<Value>) {
    if (field.rule == FieldRule::range)
      return in_range(field.name, static_cast<float>(value), field.least, field.most, field.unit);
  }
  return Done{};
}

}  // namespace maniple
