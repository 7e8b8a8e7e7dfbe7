// What exists now, and what has happened to it.
#pragma once

#include <cstdint>
#include <vector>

#include "base/pool.hpp"
#include "maniple/events.hpp"

namespace maniple {

enum class Kind : std::uint8_t { unit, player, squad, obstacle, area, link, geometry };

constexpr bool is_body(Kind kind) { return kind == Kind::unit || kind == Kind::player; }
constexpr bool is_scenery(Kind kind) { return kind >= Kind::obstacle && kind <= Kind::geometry; }

MANIPLE_FIELDS(Event, kind, tick, who, serial, purpose, destination, result, blocker, reason, link, epoch)

/// How a move ended.
struct LastMove {
  Serial serial = 0;
  Outcome result = {};
  Id blocker;
};
MANIPLE_FIELDS(LastMove, serial, result, blocker)

struct Entity {
  Kind kind = Kind::unit;
  std::uint32_t row = 0;  ///< In the table of its kind: the bodies, the squads, and so on.
  Id move;                ///< The move in hand.
  LastMove last_move;     ///< Its serial is 0 until one has ended.
};
MANIPLE_FIELDS(Entity, kind, row, move, last_move)

struct Registry {
  Pool<Entity> entities;
  std::vector<Event> pending;  ///< To be published at the end of the next step.
};
MANIPLE_FIELDS(Registry, entities, pending)

}  // namespace maniple
