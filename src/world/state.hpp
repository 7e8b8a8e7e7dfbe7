// All gameplay state, as plain data under one visitor.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "encounters/encounters.hpp"
#include "squads/squad.hpp"
#include "terrain/scenery.hpp"
#include "units/units.hpp"
#include "world/hash.hpp"

namespace maniple {

struct State {
  std::uint32_t path_budget = 0;
  Units units;
  std::vector<Squad> squads;
  Scenery scenery;
  std::vector<Region> changes;  ///< Where the terrain has changed since the last step.
  std::vector<Formation> formations;
  Repertoire repertoire;
  Encounters encounters;

  /// Null unless the id names a squad.
  Squad* find_squad(Id id) {
    const Entity* entity = units.registry.entities.find(id);
    return entity != nullptr && entity->kind == Kind::squad ? &squads[entity->row] : nullptr;
  }
  const Squad* find_squad(Id id) const {
    const Entity* entity = units.registry.entities.find(id);
    return entity != nullptr && entity->kind == Kind::squad ? &squads[entity->row] : nullptr;
  }
  /// A squad's soldiers, or else the one body. The span may point at `who`.
  std::span<const Id> members_of(const Id& who) const {
    const Squad* squad = find_squad(who);
    return squad != nullptr ? std::span<const Id>(squad->soldiers) : std::span(&who, 1);
  }
};
MANIPLE_FIELDS(State, path_budget, units, squads, scenery, changes, formations, repertoire, encounters)

}  // namespace maniple
