// Starting and ending moves. A move has one lease on its unit or squad, one ticket, and an event at each end.
#pragma once

#include <span>

#include "ownership/resources.hpp"
#include "units/context.hpp"

namespace maniple {

/// The current move of a unit or a squad, or null.
Move* move_of(const Registry& registry, Moves& moves, Id who);
const Move* move_of(const Registry& registry, const Moves& moves, Id who);
/// The move that a body carries out, its own or its squad's, or null.
inline const Move* move_of_body(const AgentView& ctx, Row row) {
  return move_of(ctx.registry, ctx.moves, owner_of(ctx.bodies, ctx.agents, row));
}

/// Ends the current move as `superseded` and starts `move`, whose ticket is filled in here.
Serial start_move(const UnitContext& ctx, Move move);

/// Ends the current move, if there is one, and reports it. The agents are left as they are.
void end_move(Registry& registry, Moves& moves, Ledger& ledger, Id who, Outcome why, Id blocker = {});

/// The move that held this ticket; null for any other kind of request.
const Move* move_of(const Registry& registry, const Moves& moves, const EndedTicket& ended);

/// Calls `action(move)` for each move that has a deadline.
template <class Action>
void for_each_timed_move(const Registry& registry, Moves& moves, Ledger& ledger, const Action& action) {
  ledger.for_each_timed([&](Id lease) {
    const std::uint32_t resource = ledger.leases[lease].terms.resource;
    if (resource_kind_of(resource) == ResourceKind::movement)
      action(moves[registry.entities.values[resource / kResourceKinds].move]);
  });
}

/// Has the move looked at in each tick, until it needs that no more.
void watch_move(Registry& registry, const Move& move);

/// Notes that the move's agents have lost their goals. Returns whether they had any.
bool unplan(Registry& registry, Move& move);

/// Notes that a partial move or a follow cannot reach its goal. The caller stops its bodies.
inline void seek_nearest_place(Registry& registry, Move& move) {
  move.reach = GoalReach::failed;
  unplan(registry, move);
}

/// Reports the tickets that the ledger has ended, and removes their moves.
void report_ended_tickets(Registry& registry, Moves& moves, Ledger& ledger);

/// Starts the wait for missing world, unless it has begun. The ledger ends the move when the time runs out.
void start_patience_timer(const Clock& clock, Ledger& ledger, const Move& move);

/// Whether `move` is the current move of `who`.
bool is_on_move(const Registry& registry, const Moves& moves, Id who, const MoveHandle& move);

/// Whether `move` was the last of its unit's moves to end, and ended as `arrived`.
bool has_arrived(const Registry& registry, const MoveHandle& move);

/// Whether the body is ready, and stands within its tolerance of its goal.
bool is_on_goal(const Bodies& bodies, const Agents& agents, Row row);

/// Whether `settled` ticks on the goal are known to cover the body's settle time.
bool has_settled_for(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row, Tick settled);

/// Counts one more tick with all members on their goals, or resets the count. True once all have settled.
/// Only positions are judged, so it does not matter who moves the bodies.
bool update_settle_timer(const AgentView& ctx, std::span<const Id> members, Move& move);

}  // namespace maniple
