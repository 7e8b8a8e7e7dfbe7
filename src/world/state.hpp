// All gameplay state, as plain data that one visitor can walk.
#pragma once

#include <cstdint>
#include <span>
#include <tuple>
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

/// Snapshots and the hash take the parts from `clock` to `ai` as one record, in the order below.
template <class Whole>
struct StoredUnits {
  Whole& state;
};

template <class Whole>
constexpr std::string_view record_name(const StoredUnits<Whole>* /*record*/) {
  return "StoredUnits";
}

template <class Visitor, class Whole>
void visit_fields(Visitor& visitor, const StoredUnits<Whole>& units) {
  Whole& state = units.state;
  auto [clock, registry, ledger, bodies, moves] =
      std::tie(state.clock, state.registry, state.ledger, state.bodies, state.moves);
  auto& [agents, slots, combat, routes, path_queue, off_mesh, hosted, players, casualties] = state.agents;
  auto& [flows, static_blockers, last_priority_number, blocker_tree] = state.traffic;
  auto& [seed, unit_ais, grace_ends, support_calls, custodians, by_group] = state.ai;
  MANIPLE_VISIT(visitor, seed, clock, registry, ledger, bodies, agents, slots, combat, routes, moves, flows,
                static_blockers, last_priority_number, path_queue, off_mesh, hosted, unit_ais, players,
                grace_ends, support_calls, casualties);
}

constexpr std::string_view record_name(const State* /*record*/) { return "State"; }

template <class Visitor, Is<State> Whole>
void visit_fields(Visitor& visitor, Whole& state) {
  auto& [path_budget, clock, registry, ledger, bodies, agents, moves, traffic, ai, squads, scenery,
         terrain_changes, formations, pattern_history, encounters] = state;
  StoredUnits<Whole> units = {state};
  MANIPLE_VISIT(visitor, path_budget, units, squads, scenery, terrain_changes, formations, pattern_history,
                encounters);
}

}  // namespace maniple
