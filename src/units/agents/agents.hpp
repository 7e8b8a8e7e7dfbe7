// The state of all agents: what steers each body, beyond its physical state in `Bodies`.
#pragma once

#include <vector>

#include "terrain/route.hpp"
#include "units/agents/agent_table.hpp"
#include "units/agents/slot_state.hpp"
#include "units/hosting/hosted_body.hpp"
#include "units/off_mesh/off_mesh_state.hpp"

namespace maniple {

/// A unit that has no health left, and will be removed in this step or the next.
struct Casualty {
  Id who;
  Id by;
};
MANIPLE_FIELDS(Casualty, who, by)

struct Agents {
  AgentTable table;  ///< These three tables have the same rows as `Bodies`.
  std::vector<SlotState> slots;
  std::vector<CombatState> combat;
  Pool<Route> routes;
  PathQueue path_queue;
  Pool<OffMeshState> off_mesh;
  Pool<HostedBody> hosted;
  std::vector<Id> players;
  std::vector<Casualty> casualties;
  std::vector<DoorOpening> door_openings;

  /// Read-only, since soldiers in the ranks share an agent. `detach_agent` gives an agent to change.
  const Agent& operator[](Row row) const { return table[row]; }
};
MANIPLE_FIELDS(Agents, table, slots, combat, routes, path_queue, off_mesh, hosted, players, casualties,
               door_openings)

inline Vec3 goal_of(const Agents& agents, Row row) {
  return is_in_ranks(agents[row]) ? agents.slots[row].goal : agents[row].goal;
}

/// Whether the game is carrying the body along a link.
inline bool is_carried(const Agents& agents, Row row) {
  return agents[row].off_mesh && agents.off_mesh[agents[row].off_mesh].by_game.lease;
}

/// A shield does not stop the bodies of its holder's group.
inline bool passes_shield_of(const Agents& agents, Row row, Row holder) {
  return agents[row].group == agents[holder].group;
}

/// The unit or the squad whose moves a body carries out.
inline Id owner_of(const Bodies& bodies, const Agents& agents, Row row) {
  return agents[row].squad ? agents[row].squad : bodies.ids[row];
}

}  // namespace maniple
