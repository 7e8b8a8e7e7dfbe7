// Which units have a mind, and what anything that takes a unit over must do to it.
#pragma once

#include "units/context.hpp"

namespace maniple {

/// Null if it has none.
inline const UnitAi* ai_of(const Agents& agents, const Ai& ai, Row row) {
  return ai.units.find(agents[row].ai);
}
inline UnitAi* ai_of(const Agents& agents, Ai& ai, Row row) { return ai.units.find(agents[row].ai); }

/// Makes one, with the default conduct and at home where it stands, if it has none.
UnitAi& ensure_ai(const UnitContext& ctx, Row row);

const Conduct& conduct_of(const Agents& agents, const Ai& ai, Row row);

/// Gives it another conduct. What it was doing by itself ends.
void set_conduct(const UnitContext& ctx, Row row, const Conduct& conduct);

/// Ends its pastime, with that pastime's move and its claim on a charger. Another owner's move is left alone.
void end_pastime(const UnitContext& ctx, Row row, Outcome why);

/// Lets go of its charger, if it has one.
void undock(Registry& registry, Ledger& ledger, UnitAi& unit_ai);

/// Lets go of the player that it has stunned, if it has.
void end_stun(Registry& registry, Ledger& ledger, UnitAi& unit_ai);

bool is_stunned(const UnitView& ctx, Id player);

/// For a body that is being removed.
void remove_ai(const UnitContext& ctx, Row row);

/// Starts a move of its own. False, with the move ended, if there is no room there.
bool start_ai_move(const UnitContext& ctx, Row row, UnitAi& unit_ai, Move move);

/// The same for that move, once its destination has been changed.
bool redispatch_ai_move(const UnitContext& ctx, Row row, UnitAi& unit_ai);

/// Whether it is still on the move that its pastime started.
bool is_on_ai_move(const Registry& registry, const Moves& moves, const UnitAi& unit_ai);

/// Has one that stands turn that way.
void turn_to(const AgentContext& ctx, Row row, Vec2 facing);

}  // namespace maniple
