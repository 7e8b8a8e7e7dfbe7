// Which units have a mind, and what anything that takes a unit over must do to it.
#pragma once

#include "units/units.hpp"

namespace maniple {

/// Null if it has none.
inline const Mind* mind_of(const Units& units, Row row) { return units.minds.find(units.walkers[row].mind); }
inline Mind* mind_of(Units& units, Row row) { return units.minds.find(units.walkers[row].mind); }

/// Makes one, with the default conduct and at home where it stands, if it has none.
Mind& need_mind(Units& units, Row row);

const Conduct& conduct_of(const Units& units, Row row);

/// Gives it another conduct. What it was doing by itself ends.
void set_conduct(Units& units, Row row, const Conduct& conduct);

/// Ends its pastime, with that pastime's move and its claim on a charger. Another owner's move is left alone.
void drop_pastime(Units& units, Row row, Outcome why);

/// Lets go of its charger, if it has one.
void undock(Units& units, Mind& mind);

/// Lets go of the player that it has stunned, if it has.
void end_stun(Units& units, Mind& mind);

bool is_stunned(const Units& units, Id player);

/// For a body that is being removed.
void remove_mind(Units& units, Row row);

/// Starts a move of its own. False, with the move ended, if there is no room there.
bool set_out(Units& units, Row row, Mind& mind, Move move);

/// The same for that move, once its destination has been changed.
bool dispatch_own(Units& units, Row row, Mind& mind);

/// Whether it is still on the move that its pastime started.
bool is_on_own_move(const Units& units, const Mind& mind);

/// Has one that stands turn that way.
void turn_to(Units& units, Row row, Vec2 facing);

}  // namespace maniple
