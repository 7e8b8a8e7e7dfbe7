// All gameplay state, as plain data that one visitor can walk.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "encounters/encounters.hpp"
#include "squads/squad.hpp"
#include "terrain/scenery.hpp"
#include "units/context.hpp"
#include "world/persistence/hash.hpp"

namespace maniple {

struct State {
  std::uint32_t path_budget = 0;
  Clock clock;
  Registry registry;
  Ledger ledger;
  Bodies bodies;
  Agents agents;
  Moves moves;
  Traffic traffic;
  Ai ai;
  std::vector<Squad> squads;
  Scenery scenery;
  std::vector<Region> terrain_changes;  ///< Where the terrain has changed since the last step.
  std::vector<Formation> formations;
  PatternHistory pattern_history;
  Encounters encounters;

  /// Null unless the id names a squad.
  Squad* find_squad(Id id) {
    const Entity* entity = registry.entities.find(id);
    return entity != nullptr && entity->kind == Kind::squad ? &squads[entity->row] : nullptr;
  }
  const Squad* find_squad(Id id) const {
    const Entity* entity = registry.entities.find(id);
    return entity != nullptr && entity->kind == Kind::squad ? &squads[entity->row] : nullptr;
  }
  /// A squad's soldiers, or else the one body. The span may point at `who`.
  std::span<const Id> members_of(const Id& who) const {
    const Squad* squad = find_squad(who);
    return squad != nullptr ? std::span<const Id>(squad->soldiers) : std::span(&who, 1);
  }
};
MANIPLE_FIELDS(State, path_budget, clock, registry, ledger, bodies, agents, moves, traffic, ai, squads,
               scenery, terrain_changes, formations, pattern_history, encounters)

}  // namespace maniple
