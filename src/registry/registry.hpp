// The registry of entities, and the events that have yet to be published.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/api_fields.g.hpp"
#include "base/pool.hpp"
#include "base/reverse_index.hpp"
#include "base/watch_list.hpp"
#include "maniple/events.hpp"
#include "registry/places.hpp"
#include "registry/tracked_goal.hpp"

namespace maniple {

constexpr bool is_body(Kind kind) { return kind == Kind::unit || kind == Kind::player; }
constexpr bool is_scenery(Kind kind) { return kind >= Kind::obstacle && kind <= Kind::geometry; }
constexpr bool is_place(Kind kind) { return kind >= Kind::zone && kind <= Kind::formation; }

/// Identifies a move to its owner. A move's result counts for the owner only if all four fields match.
struct MoveHandle {
  Id owner;
  Id who;
  Serial serial = 0;
  Vec3 destination;

  friend bool operator==(const MoveHandle&, const MoveHandle&) = default;
};
MANIPLE_FIELDS(MoveHandle, owner, who, serial, destination)

/// How a move ended.
struct LastMove {
  MoveHandle move;
  Outcome result = {};
  Id blocker;
};
MANIPLE_FIELDS(LastMove, move, result, blocker)

struct Entity {
  Kind kind = Kind::unit;
  std::uint32_t row = 0;  ///< In the table for its kind: the bodies, the squads, and so on.
  Id move;                ///< The current move.
  Id last_move;           ///< In `Registry::last_moves`, once a move has ended.
};
MANIPLE_FIELDS(Entity, kind, row, move, last_move)

struct Registry {
  Pool<Entity> entities;
  Pool<LastMove> last_moves;
  Pool<TrackedGoal> tracked_goals;
  std::vector<Event> pending_events;  ///< To be published at the end of the next step.
  std::vector<Zone> zones;
  std::vector<Marker> chargers;
  std::vector<Marker> markers;
  std::vector<Group> groups;
  Derived<ReverseIndex> moves_by_target;
  Derived<WatchList> moves_to_renew;  ///< The moves that may follow a body, or lack their goals.

  /// The row of a body that is known to exist.
  std::uint32_t row(Id body) const { return entities[body].row; }

  std::optional<std::uint32_t> find_row(Id id) const {
    const Entity* entity = entities.find(id);
    return entity != nullptr && is_body(entity->kind) ? std::optional(entity->row) : std::nullopt;
  }

  /// The serial is 0 until a move has ended.
  LastMove last_move(Id who) const {
    const LastMove* last = last_moves.find(entities[who].last_move);
    return last != nullptr ? *last : LastMove{};
  }

  void remove_entity(Id id) {
    last_moves.remove(entities[id].last_move);
    entities.remove(id);
  }

  template <class Thing>
  Id add(Kind kind, std::vector<Thing>& list, Thing thing) {
    thing.id = entities.add({.kind = kind, .row = static_cast<std::uint32_t>(list.size())});
    list.push_back(thing);
    return thing.id;
  }

  /// Swap-removes: the last element of the list takes the row.
  template <class Thing>
  void remove(std::vector<Thing>& list, Id id) {
    const std::uint32_t row = entities[id].row;
    entities[list.back().id].row = row;
    list[row] = list.back();
    list.pop_back();
    entities.remove(id);
  }

  /// The element of the list that has this id, or null.
  template <class List>
  auto find(List& list, Id id) const -> decltype(list.data()) {
    const Entity* entity = entities.find(id);
    return entity != nullptr && entity->row < list.size() && list[entity->row].id == id ? &list[entity->row]
                                                                                        : nullptr;
  }
};
MANIPLE_FIELDS(Registry, entities, last_moves, tracked_goals, pending_events, zones, chargers, markers,
               groups, moves_by_target, moves_to_renew)

}  // namespace maniple
