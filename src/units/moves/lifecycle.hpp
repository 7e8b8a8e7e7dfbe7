// A move's life in the ledger: one lease on the unit or squad, one ticket, one event at each end.
#pragma once

#include <span>

#include "ownership/resources.hpp"
#include "units/context.hpp"

namespace maniple {

/// The move in hand, or null.
Move* move_of(const Registry& registry, Moves& moves, Id who);
const Move* move_of(const Registry& registry, const Moves& moves, Id who);
/// The move that a body carries out, its own or its squad's, or null.
inline const Move* move_of_body(const AgentView& ctx, Row row) {
  return move_of(ctx.registry, ctx.moves, owner_of(ctx.bodies, ctx.agents, row));
}

/// Ends the move in hand as `superseded`, and starts this one. Its ticket is filled in here.
Serial start_move(const UnitContext& ctx, Move move);

/// Ends the move in hand, if there is one, and reports it. It leaves the walkers as they are.
void end_move(Registry& registry, Moves& moves, Ledger& ledger, Id who, Outcome why, Id blocker = {});

/// The move whose ticket this was; null if it was any other kind of request.
const Move* move_of(const Registry& registry, const Moves& moves, const EndedTicket& ended);

/// Reports the tickets that the ledger has ended, and forgets their moves.
void report_ended_tickets(Registry& registry, Moves& moves, Ledger& ledger);

/// Starts the wait for missing world, unless it has begun; the ledger ends the move when it runs out.
void start_patience_timer(const Clock& clock, Ledger& ledger, const Move& move);

/// Whether the move that it has in hand is that very one.
bool is_on_move(const Registry& registry, const Moves& moves, Id who, const MoveHandle& move);

/// Whether that very move was the last of its unit to end, and ended as `arrived`.
bool has_arrived(const Registry& registry, const MoveHandle& move);

/// Whether it stands, ready, within its tolerance of its goal.
bool is_on_goal(const Bodies& bodies, const Agents& agents, Row row);

/// Whether so many ticks on a goal are known to make up the body's settle time.
bool has_settled_for(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row, Tick settled);

/// Counts one more tick of standing on the goals, or starts again. True when all have stood long enough.
/// It judges positions only, so it holds whoever moves the bodies.
bool measure_arrival(const AgentView& ctx, std::span<const Id> members, Move& move);

}  // namespace maniple
