// What the readers ask of a table, from which the JSON Schema is made.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {

struct KeyForm {
  enum class Type : std::uint8_t { flag, whole, number, point, text, table, tables, named_tables, place };

  Type type = Type::text;
  bool is_list = false;                 ///< One value will do for a list of one.
  std::vector<std::string> words = {};  ///< All that a text can be, if they are fixed.
  std::variant<std::monostate, bool, double, Vec3, std::string> usual = {};
  std::string key = {};
  bool is_required = false;
};

inline KeyForm form_among(std::span<const std::string> words, std::size_t usual) {
  return {.words = {words.begin(), words.end()}, .usual = words[usual]};
}

/// Of a key that is read into a variable with this value.
template <class T>
KeyForm form_of(const T& value) {
  using enum KeyForm::Type;
  if constexpr (std::is_same_v<T, bool>) {
    return {.type = flag, .usual = value};
  } else if constexpr (std::is_arithmetic_v<T>) {
    return {.type = std::is_integral_v<T> ? whole : number, .usual = static_cast<double>(value)};
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return {.type = point, .usual = value};
  } else if constexpr (std::is_same_v<T, Blocks>) {
    return form_among(blocks_words(), static_cast<std::size_t>(value));
  } else if constexpr (std::is_same_v<T, Shape>) {
    return form_among(shape_words(), static_cast<std::size_t>(value));
  } else if constexpr (std::is_same_v<T, Up>) {
    return form_among(up_words(), static_cast<std::size_t>(value));
  } else if constexpr (std::is_enum_v<T>) {
    return form_among(words_of<T>(), static_cast<std::size_t>(value));
  } else if constexpr (std::is_same_v<T, Controls>) {
    return {.is_list = true, .words = words_of<Axis>()};
  } else if constexpr (std::is_same_v<T, std::vector<Pattern>>) {
    return {.is_list = true, .words = words_of<Pattern>()};
  } else {
    static_assert(std::is_same_v<T, std::string> || std::is_same_v<T, std::vector<std::string>>);
    return {.is_list = !std::is_same_v<T, std::string>};
  }
}

}  // namespace maniple::scene
