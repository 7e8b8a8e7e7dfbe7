// What an order can say. A verb is one row of the table in verbs.cpp.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/events.hpp"
#include "scene/names.hpp"
#include "scene/nouns.hpp"
#include "scene/read/table.hpp"
#include "scene/stand_in.hpp"
#include "scene/write/toml.hpp"

namespace maniple::scene {

/// A key whose value is a name. Listing it is enough for it to be read, checked, written, filled in from an
/// event by a reaction, and found to exist before the order is given.
struct Mention {
  std::string_view key;
  std::string Order::* name;
  /// What it may name. A soldier counts as a unit, since it may be discharged before the order is due.
  std::vector<Noun> nouns;
  bool is_required = true;
  bool is_coined = false;  ///< The order gives the name to what it makes.

  bool is_subject() const { return name == &Order::who; }
  /// Such a key holds either a point or the name of what stands there.
  bool is_place() const { return name == &Order::place; }
  /// A place's point is `move.to`, or `form.at` if it may be left out.
  std::optional<Vec3> point(const Order& order) const { return is_required ? order.move.to : order.form.at; }
  void set_point(Order& order, Vec3 point) const {
    (is_required ? order.move.to : order.form.at.emplace()) = point;
  }
};

/// An order as it is given. It is in the world's space, and its place has been looked up.
struct Call {
  World& world;
  const Scene& scene;
  Names& names;
  StandIn& stand_in;
  const Order& order;
  Id who;

  /// The id that names nothing, for a name that is left out.
  Id id(const std::string& name) const { return names.id_of(name); }
  /// The soldiers of `who` if it is a squad, and otherwise itself.
  std::vector<Id> units() const;
};

template <class T>
Status status_of(const Result<T>& result) {
  return result ? Status(Done{}) : Status(result.error());
}

struct Verb {
  std::string_view word;
  std::vector<Mention> mentions;
  Status (*give)(const Call& call);
  /// Of the keys that are no mentions; null if it has none.
  void (*read)(Table& table, Order& order) = nullptr;
  void (*write)(Writer& out, const Order& order) = nullptr;
  /// If it takes no `who`, what to tell someone who gives it one.
  std::string_view instead_of_who = {};
  /// What it means when `give` is refused, if the world has no event for that. The error's message, if it has
  /// one, is the event's `detail`.
  std::optional<Rejection> refusal = {};

  /// Null if it acts on no one thing.
  const Mention* subject() const;
};

/// The keys of a move that are no mentions.
void read_move(Table& table, Order& order);
void write_move(Writer& out, const Order& order);

std::span<const Verb> verbs();
std::span<const std::string> verb_words();
/// Null if there is no such verb.
const Verb* find_verb(std::string_view word);

}  // namespace maniple::scene
