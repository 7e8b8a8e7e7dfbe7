// Soldiers coming into the ranks, where they share their squad's walker if they can, and ranks closing.
#pragma once

#include "squads/squad.hpp"

namespace maniple {

/// Puts a soldier in the ranks of a march, on its station.
void fall_in(Units& units, const Squad& squad, Row row);

/// Has a soldier stand in the ranks, if it is at rest on its goal and needs no walker of its own.
void post(Units& units, const Squad& squad, Row row);

/// Those on their slots are posted, and the rest go to theirs by themselves.
void end_march(Units& units, Squad& squad);

/// For a soldier of a dressed squad that is about to leave it. Each behind it in its file steps up, and the
/// last rank closes from its end; nobody else moves.
void close_ranks(Units& units, Squad& squad, Row leaver);

/// Changes something in the walker of every soldier, and leaves each in or out of the ranks.
template <class Change>
void change_walkers(Units& units, const Squad& squad, const Change& change) {
  change(units.walkers.at(squad.record));
  for (const Id soldier : squad.soldiers) {
    if (!units.walkers[units.row(soldier)].is_shared) change(units.walkers.edit(units.row(soldier)));
  }
}

}  // namespace maniple
