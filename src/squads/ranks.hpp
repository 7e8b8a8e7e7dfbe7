// Joining, leaving and closing a squad's ranks. Soldiers in the ranks share the squad's agent where they can.
#pragma once

#include "squads/squad.hpp"

namespace maniple {

/// Puts a soldier in the ranks of a march, on its slot.
void join_ranks(const Clock& clock, Agents& agents, const Squad& squad, Row row);

/// Puts a soldier in the standing ranks, if it is at rest on its goal and needs no agent of its own.
void settle_on_slot(const Bodies& bodies, Agents& agents, const Squad& squad, Row row);

/// Soldiers on their slots stay in the ranks, and the rest walk to their slots individually.
void end_march(const AgentContext& ctx, Squad& squad);

/// Fills the slot of a soldier that is about to leave a squad which has slots. Each soldier behind it in the
/// file steps up, and the last rank closes from its end. Nobody else moves.
void close_ranks(const AgentContext& ctx, Squad& squad, Row leaver);

/// Applies a change to every soldier's agent, without moving any soldier into or out of the ranks.
template <class Change>
void edit_agents(const Registry& registry, Agents& agents, const Squad& squad, const Change& change) {
  change(agents.table.at(squad.shared_agent));
  for (const Id soldier : squad.soldiers) {
    if (!agents[registry.row(soldier)].is_shared) change(agents.table.edit(registry.row(soldier)));
  }
}

}  // namespace maniple
