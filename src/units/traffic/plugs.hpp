// Bodies that may not be moved, and have been found to stop a way. Routes go round them for as long as they
// stand there.
#pragma once

#include "crowd/neighbours.hpp"
#include "units/units.hpp"

namespace maniple {

/// Notes `cause`, and the bodies that stand in a chain with it, which the body in `row` cannot move either.
/// Their shields are part of the plug.
void note_plug(Units& units, Row row, Row cause, Neighbours& neighbours,
               std::span<const Shield> shields = {});

bool is_plug(const Units& units, Id who);

/// Once a tick. Forgets those that have gone or moved.
void age_plugs(Units& units);

/// Whether the exact stretch of a route from where the body stands leads into a plug that it cannot move.
bool is_plugged(const Units& units, Row row, const Route& route);

/// Whether the body has come up to a plug that it cannot move, and its next two legs lead into that.
bool is_at_plug(const Units& units, Row row, const Walker& walker);

/// Replaces the route with one that goes round those plugs, if the terrain can find one.
bool plan_round_plugs(const Units& units, Row row, const PathQuery& query, Surveyor& surveyor, Route& route);

}  // namespace maniple
