// TOML text, a line at a time. Every number reads back to the same bits.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/enums.g.hpp"
#include "scene/key.hpp"

namespace maniple::scene {

std::string to_toml(double value);
std::string to_toml(float value);
std::string to_toml(int value);
std::string to_toml(std::uint64_t value);
std::string to_toml(Vec3 point);
std::string to_toml(Controls axes);
std::string to_toml(std::uint32_t value);
std::string to_toml(const Box& box);
std::string to_toml(const SlotDef& slot);
std::string to_toml(const PatrolPoint& point);
std::string to_toml(std::string_view text);

template <class Enum>
  requires std::is_enum_v<Enum>
std::string to_toml(Enum word) {
  return to_toml(spelling(word));
}

/// A template, or else a string literal would be taken for a truth value.
std::string to_toml(std::same_as<bool> auto value) { return value ? "true" : "false"; }

template <class T>
std::string to_toml(const std::vector<T>& values) {
  std::string items;
  for (const T& value : values) items += (items.empty() ? "" : ", ") + to_toml(value);
  return '[' + items + ']';
}

class Writer {
 public:
  /// `title` comes with its brackets.
  void heading(std::string_view title);

  template <class T>
  void put(std::string_view key, const T& value) {
    line(key, to_toml(value));
  }

  template <class T>
  void put(std::string_view key, const std::optional<T>& value) {
    if (value) put(key, *value);
  }

  /// Writes a key list, without the keys whose values the reader would assume.
  template <class T>
  void put_keys(const auto& keys, const T& values, const T& assumed) {
    keys(
        [&](const Key& key, const auto& value, const auto& by_default) {
          if (key.is_always_written) {
            put(key.field.name, value);
          } else {
            put_unless(key.field.name, value, by_default);
          }
        },
        values, assumed);
  }

  /// Leaves out what the reader would assume. The spellings are compared, since 0 equals -0 but hashes apart.
  template <class T>
  void put_unless(std::string_view key, const T& value, const T& assumed) {
    if (to_toml(value) != to_toml(assumed)) put(key, value);
  }

  template <class T>
  void put_unless(std::string_view key, const std::optional<T>& value, const std::optional<T>& assumed) {
    if (!value || !assumed || to_toml(*value) != to_toml(*assumed)) put(key, value);
  }

  template <class T>
  void put_list(std::string_view key, std::span<const T> values) {
    if (values.empty()) return;
    std::string list = "[\n";
    for (const T& value : values) list += "  " + to_toml(value) + ",\n";
    line(key, list + ']');
  }

  const std::string& text() const { return text_; }

 private:
  void line(std::string_view key, std::string_view value);

  std::string text_;
};

}  // namespace maniple::scene
