// A walker's rank, and what being pushed does to its errand. These write only to the one walker, so they may
// run in parallel.
#pragma once

#include "units/units.hpp"

namespace maniple {

Rank rank_of(const Units& units, Row row, const Walker& walker);

/// Whether a push takes it some other way than its own.
inline bool is_driven(const Units& units, Row row) {
  const Body& body = units.bodies.rows[row];
  return body.gives_way || (body.push.by && units.clock.tick < units.walkers[row].refuge.until);
}

/// Whether it is driven round a bend, and must be shown how the way goes on.
inline bool is_near_end_of_retreat(const Units& units, Row row) {
  const Refuge& refuge = units.walkers[row].refuge;
  return units.clock.tick < refuge.until && refuge.turns_from == 0 && units.bodies.rows[row].push.by &&
         length(refuge.at - flat(units.bodies.positions[row])) < 2 * units.bodies.rows[row].profile.radius;
}

/// For a walker that gives way in this beat.
void note_push(const Units& units, Row row, Walker& walker);

/// For a walker that has found a refuge: changes its intent so that it goes there.
void take_refuge(const Units& units, Row row, const Walker& walker, Intent& intent);

}  // namespace maniple
