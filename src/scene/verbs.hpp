// What an order can say. A verb is one row of the table in verbs.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/names.hpp"
#include "scene/read/table.hpp"
#include "scene/roles.hpp"
#include "scene/write/toml.hpp"

namespace maniple::scene {

struct Verb {
  std::string_view word;
  /// What `who` may name. A soldier counts as a unit, since it may be discharged before the order is due.
  /// Empty if the order has no `who`.
  std::vector<Role> subjects;
  /// Reads the keys beyond `time`, `do` and `who`.
  void (*read)(Table& table, Order& order);
  void (*write)(Writer& out, const Order& order);
  /// `order` is in the world's space.
  Status (*give)(World& world, Id who, const Order& order, const Names& names);
};

std::span<const Verb> verbs();
std::span<const std::string> verb_words();
/// Null if there is no such verb.
const Verb* find_verb(std::string_view word);

}  // namespace maniple::scene
