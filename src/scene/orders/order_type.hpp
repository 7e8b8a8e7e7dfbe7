// The types of order that a scene can give. api/calls.toml describes each, and orders.g.cpp has their table.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/entity_kind.hpp"
#include "scene/events.hpp"
#include "scene/names.hpp"
#include "scene/read/table.hpp"
#include "scene/scripted_host.hpp"
#include "scene/write/toml.hpp"

namespace maniple::scene {

/// A key whose value is a name. Each is read, checked, written, filled in from an event by a reaction, and
/// looked up before the order is given.
struct NameKey {
  std::string_view key;
  std::string Order::* name;
  /// What it may name. A soldier counts as a unit, since it may be discharged before the order is due.
  std::vector<EntityKind> entity_kinds;
  bool is_required = true;
  bool declares_name = false;  ///< The order gives the name to what it makes.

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
struct OrderCall {
  World& world;
  const Scene& scene;
  std::span<const std::string> teams;  ///< `Scene::teams`
  Names& names;
  ScriptedHost& host;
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

/// Sets a field of a definition from an order's key, unless the key was left out.
template <class Field, class Value>
void assign(Field& field, const Value& value) {
  if constexpr (std::is_same_v<Value, std::optional<Field>>) {
    if (value) field = *value;
  } else {
    field = value;
  }
}

struct OrderType {
  std::string_view name;  ///< The value of `do`.
  std::vector<NameKey> name_keys;
  Status (*give)(const OrderCall& call);
  /// For the keys that are read and written by hand; null if it has none.
  void (*read_more)(Table& table, Order& order) = nullptr;
  void (*write_more)(Writer& out, const Order& order) = nullptr;
  /// If it takes no `who`, what to tell someone who gives it one.
  std::string_view instead_of_who = {};
  /// What it means when `give` is refused, if the world has no event for that. The error's message, if it has
  /// one, is the event's `detail`.
  std::optional<Rejection> refusal = {};

  /// Null if it acts on no one thing.
  const NameKey* subject() const;
};

std::span<const OrderType> order_types();
std::span<const std::string> order_names();
/// Null if there is no such type.
const OrderType* find_order_type(std::string_view name);

}  // namespace maniple::scene
