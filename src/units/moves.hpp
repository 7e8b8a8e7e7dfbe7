// A move's life in the ledger: one lease on the unit or squad, one ticket, one event at each end.
#pragma once

#include <span>

#include "ownership/aspects.hpp"
#include "units/units.hpp"

namespace maniple {

/// The move in hand, or null.
Move* move_of(Units& units, Id who);
const Move* move_of(const Units& units, Id who);

/// Ends the move in hand as `superseded`, and starts this one. Its ticket is filled in here.
Serial start_move(Units& units, Move move);

/// Ends the move in hand, if there is one, and reports it. It leaves the walkers as they are.
void end_move(Units& units, Id who, Outcome why, Id blocker = {});

/// The move whose ticket this was; null if it was any other kind of request.
const Move* move_of(const Units& units, const Ending& ending);

/// Reports the tickets that the ledger has ended, and forgets their moves.
void report_endings(Units& units);

/// Starts the wait for missing world, unless it has begun; the ledger ends the move when it runs out.
void await_world(Units& units, const Move& move);

/// Whether the move that it has in hand is that very one.
bool is_on_move(const Units& units, Id who, const Expected& move);

/// Whether that very move was the last of its unit to end, and ended as `arrived`.
bool has_arrived(const Units& units, const Expected& move);

/// Whether it stands, ready, within its tolerance of its goal.
bool is_on_goal(const Units& units, Row row);

/// Whether so many ticks on a goal are known to make up the body's settle time.
bool is_long_enough(const Units& units, Row row, Tick settled);

/// Counts one more tick of standing on the goals, or starts again. True when all have stood long enough.
/// It judges positions only, so it holds whoever moves the bodies.
bool measure_arrival(const Units& units, std::span<const Id> members, Move& move);

}  // namespace maniple
