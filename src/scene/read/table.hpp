// Typed reading of one table. Asking for a key is what makes it known, so no list of keys is kept elsewhere.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/mistakes.hpp"
#include "scene/profile_keys.hpp"
#include "scene/read/document.hpp"
#include "scene/read/key_form.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {

/// A read leaves its variable alone, and gives false, if the key is absent or its value is a mistake. Keys
/// are kept as views, so they must outlive the table.
class Table {
 public:
  /// `title` is how messages name the table, as in `[[unit]]`.
  Table(const Node& node, std::string title, Mistakes& mistakes);

  template <class T>
  bool read(std::string_view key, T& value) {
    if (node_->asked != nullptr) note(key, form_of(value));
    const Node* node = find(key);
    return node != nullptr && convert(*node, key, value);
  }

  template <class T>
  bool read(std::string_view key, std::optional<T>& value) {
    T given{};
    if (node_->asked != nullptr) note(key, form_of(given), false);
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

  bool read(const ProfileKey& entry, Profile& profile);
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
  /// Rejects the key if it is there, in place of a guess at what it might be a slip for.
  void forbid(std::string_view key, std::string_view why);
  void retitle(std::string title) { title_ = std::move(title); }
  /// Makes the keys asked for so far optional, and `key` required.
  void require_only(std::string_view key) { required_ = {key}; }

  Mistakes& mistakes() const { return *mistakes_; }

  /// Reports the keys that nothing asked for, and the required ones that are absent.
  Lines finish();

 private:
  /// The first note of a key stands.
  void note(std::string_view key, KeyForm form, bool has_default = true);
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
  bool convert(const Node& node, std::string_view key, Blocks& value);
  bool convert(const Node& node, std::string_view key, Shape& value);
  bool convert(const Node& node, std::string_view key, Up& value);
  /// For an enum whose enumerators have a `name`.
  template <class Enum>
    requires requires(Enum each) { maniple::name(each); }
  bool convert(const Node& node, std::string_view key, Enum& value) {
    const std::optional<std::size_t> chosen = choose(node, key, words_of<Enum>());
    if (chosen) value = static_cast<Enum>(*chosen);
    return chosen.has_value();
  }
  std::optional<std::size_t> choose(const Node& node, std::string_view key,
                                    std::span<const std::string> words);

  const Node* node_;
  std::string title_;
  Mistakes* mistakes_;
  std::vector<std::string_view> known_;
  std::vector<std::string_view> required_;
  std::vector<std::string_view> forbidden_;
};

}  // namespace maniple::scene
