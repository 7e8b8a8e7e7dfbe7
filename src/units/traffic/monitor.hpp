// The progress monitor: where a body that walks is found to be stuck. It follows the chain of who waits
// for whom. A queue that is being served is waited in. Friends who are at a dead end are let out. What may
// not be moved is yielded to, gone round, or avoided by another route; only then does the move end as
// blocked.
#pragma once

#include "crowd/neighbours.hpp"
#include "units/units.hpp"

namespace maniple {

/// Seconds for which neither the walker nor any body that it waits for has got any further.
inline float stalled_for(const Units& units, Row row) {
  return units.clock.seconds_since(units.walkers[row].progress.when);
}

/// The body that it waits for: the one in its way, or the one whose turn it is.
Id awaited_by(const Units& units, Row row);

/// Whether nothing will make `other` give way to the body in `row`.
bool is_immovable(const Units& units, Row row, Row other);

struct HoldUp {
  Id cause;                   ///< The body at the end of the chain, if there is one.
  bool is_immovable = false;  ///< That body may not be moved.
  Tick progress = 0;          ///< When one in the chain last got any further.
  Tick new_ground = 0;        ///< When one of them last got further than ever before.
};

/// Follows the chain from `first`, whom the body in `row` waits for.
HoldUp find_hold_up(const Units& units, Row row, Id first);

/// Gives up as blocked. One without a move tries again when that body has moved.
void give_up(Units& units, Row row, Id cause);

/// Takes the next remedy that is due. For one that is stuck without a move, tries again once the way is
/// clear.
void monitor_progress(Units& units, Row row, Neighbours& neighbours, Surveyor& surveyor,
                      std::span<const Shield> shields);

}  // namespace maniple
