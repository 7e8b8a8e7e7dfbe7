// Typed reading of one table. A key that nothing asks for is reported as unknown.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/diagnostics.hpp"
#include "scene/key.hpp"
#include "scene/read/document.hpp"

#include "scene/messages.hpp"

namespace maniple::scene {

/// A read leaves its variable alone, and gives false, if the key is absent or its value is a mistake. Keys
/// are kept as views, so they must outlive the table.
class Table {
 public:
  /// `title` is how messages name the table, as in `[[unit]]`.
  Table(const Node& node, std::string title, Diagnostics& diagnostics);

  template <class T>
  bool read(std::string_view key, T& value) {
    const Node* node = find(key);
    return node != nullptr && convert(*node, key, value);
  }

  template <class T>
  bool read(std::string_view key, std::optional<T>& value) {
    T given{};

    if (!read(key, given)) return false;
    value = given;
    return true;
  }

  /// As `read`, but to leave the key out is a mistake.
  template <class T>
  bool require(std::string_view key, T& value) {
    required_.push_back(key);
    return read(key, value);
  }

  /// Reads a key list. False if a required key could not be read.
  bool read_keys(const auto& keys, auto& into) {
    bool has_required = true;
    keys(
        [&](const Key& key, auto& value) {
          if (key.is_required) required_.push_back(key.field.name);
          if (!read(key.field.name, value) && key.is_required) has_required = false;
        },
        into);
    return has_required;
  }

  /// Likewise, and notes in `given` which keys were there.
  void read_changes(const auto& keys, auto& into, std::vector<std::string>& given) {
    keys(
        [&](const Key& key, auto& value) {
          if (read(key.field.name, value)) given.emplace_back(key.field.name);
        },
        into);
  }

  /// A point, or else a name.
  void read_place(std::string_view key, bool is_required, std::optional<Vec3>& point, std::string& name);

  /// One of a few fixed words, written in any case. `word` gets its usual spelling.
  bool read_word(std::string_view key, std::span<const std::string> words, std::string& word);
  /// `[key]`
  std::optional<Table> table(std::string_view key);
  /// `[[key]]`, or a list of inline tables.
  std::vector<const Node*> tables(std::string_view key);
  /// `[key.name]`
  std::vector<const Node*> named_tables(std::string_view key);

  bool has(std::string_view key) const;
  bool has_text(std::string_view key) const;
  bool has_list(std::string_view key) const;
  bool has_false(std::string_view key) const;
  bool asked_for(std::string_view key) const;
  void reject(std::string_view key, std::string message);
  /// Rejects a key that the table takes, in place of reading it.
  void reject_read(std::string_view key, std::string message);
  /// Rejects the key if it is there, in place of a guess at what it might be a typo for.
  void forbid(std::string_view key, std::string_view why);
  void forbid_keys(const auto& keys, std::string_view why) {
    keys([&](const Key& key) { forbid(key.field.name, why); });
  }
  void retitle(std::string title) { title_ = std::move(title); }
  /// Makes the keys asked for so far optional, and `key` required.
  void require_only(std::string_view key) { required_ = {key}; }

  Diagnostics& diagnostics() const { return *diagnostics_; }

  /// Reports the keys that nothing asked for, and the required ones that are absent.
  Lines finish();

 private:
  const Node* find(std::string_view key);
  const Node* peek(std::string_view key) const;
  /// Gives the key that was probably meant, if there is one.
  std::string report_unknown(const Node& item);
  bool wrong(const Node& node, std::string_view key, std::string_view wanted);

  bool convert(const Node& node, std::string_view key, bool& value);
  bool convert(const Node& node, std::string_view key, double& value);
  bool convert(const Node& node, std::string_view key, float& value);
  bool convert(const Node& node, std::string_view key, int& value);
  bool convert(const Node& node, std::string_view key, std::uint32_t& value);
  bool convert(const Node& node, std::string_view key, std::uint64_t& value);
  bool convert(const Node& node, std::string_view key, Vec3& value);
  bool convert(const Node& node, std::string_view key, std::string& value);
  bool convert(const Node& node, std::string_view key, std::vector<std::string>& value);
  /// A list of axes.
  bool convert(const Node& node, std::string_view key, Controls& value);
  bool convert(const Node& node, std::string_view key, std::vector<Pattern>& value);
  bool convert(const Node& node, std::string_view key, std::vector<Vec3>& value);
  /// Each entry is a point or a table. Its values are judged here, where it still has its line.
  bool convert(const Node& node, std::string_view key, std::vector<PatrolPoint>& value);
  template <class Enum>
    requires std::is_enum_v<Enum>
  bool convert(const Node& node, std::string_view key, Enum& value) {
    const std::optional<std::size_t> chosen = choose(node, key, enumerator_names<Enum>());
    if (chosen) value = static_cast<Enum>(*chosen);
    return chosen.has_value();
  }
  std::optional<std::size_t> choose(const Node& node, std::string_view key,
                                    std::span<const std::string> words);

  const Node* node_;
  std::string title_;
  Diagnostics* diagnostics_;
  std::vector<std::string_view> known_;
  std::vector<std::string_view> required_;
  std::vector<std::string_view> forbidden_;
};

}  // namespace maniple::scene
