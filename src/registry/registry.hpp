// What exists now, and what has happened to it.
#pragma once

#include <cstdint>
#include <vector>

#include "base/pool.hpp"
#include "maniple/events.hpp"

namespace maniple {

enum class Kind : std::uint8_t { unit, player, squad };

struct Entity {
  Kind kind = Kind::unit;
  std::uint32_t row = 0;  ///< In the table of its kind: the bodies, or the squads.
  Id move;                ///< The move in hand.
};
MANIPLE_FIELDS(Entity, kind, row, move)

MANIPLE_FIELDS(Event, kind, tick, who, serial, purpose, destination, result, blocker, reason)

struct Registry {
  Pool<Entity> entities;
  std::vector<Event> pending;  ///< To be published at the end of the next step.
};
MANIPLE_FIELDS(Registry, entities, pending)

}  // namespace maniple
