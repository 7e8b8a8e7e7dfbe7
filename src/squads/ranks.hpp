// Soldiers coming into the ranks, where they share their squad's walker if they can, and ranks closing.
#pragma once

#include "squads/squad.hpp"

namespace maniple {

/// Puts a soldier in the ranks of a march, on its station.
void join_ranks(const Clock& clock, Agents& agents, const Squad& squad, Row row);

/// Has a soldier stand in the ranks, if it is at rest on its goal and needs no walker of its own.
void settle_on_slot(const Bodies& bodies, Agents& agents, const Squad& squad, Row row);

/// Those on their slots are posted, and the rest go to theirs by themselves.
void end_march(const AgentContext& ctx, Squad& squad);

/// For a soldier of a dressed squad that is about to leave it. Each behind it in its file steps up, and the
/// last rank closes from its end; nobody else moves.
void close_ranks(const AgentContext& ctx, Squad& squad, Row leaver);

/// Changes something in the walker of every soldier, and leaves each in or out of the ranks.
template <class Change>
void edit_agents(const Registry& registry, Agents& agents, const Squad& squad, const Change& change) {
  change(agents.table.at(squad.shared_agent));
  for (const Id soldier : squad.soldiers) {
    if (!agents[registry.row(soldier)].is_shared) change(agents.table.edit(registry.row(soldier)));
  }
}

}  // namespace maniple
