// The names of a staged scene, and the ids that its world gave them.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::scene {

/// Nothing is forgotten, since an event may name a body that has just been removed.
class Names {
 public:
  Names() = default;
  /// From what `bodies` and `others` gave.
  Names(std::vector<NamedId> bodies, std::span<const NamedId> others);

  void add_body(std::string name, Id id);
  void add_squad(std::string name, Id id, std::span<const Id> soldiers);
  void add_piece(std::string name, Id id) { link(std::move(name), id); }
  /// The formation takes the name over from any earlier formation, whose events keep the name.
  void add_formation(std::string name, Id id) { link(std::move(name), id); }

  Id id_of(std::string_view name) const;
  std::string_view name_of(Id id) const;
  std::span<const NamedId> bodies() const { return bodies_; }
  /// Everything but bodies, in the order of the names.
  std::vector<NamedId> others() const;

 private:
  struct NameHash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's name.
    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
  };

  void link(std::string name, Id id);

  std::vector<NamedId> bodies_;
  std::unordered_map<std::string, Id, NameHash, std::equal_to<>> ids_;
  std::unordered_map<std::uint64_t, std::string_view> names_;  // Views of the keys of `ids_`.
  /// Some of `names_`, by the low bits of an id's index. Every event is named, and this is several times
  /// quicker.
  std::vector<std::pair<Id, std::string_view>> cache_;
};

}  // namespace maniple::scene
