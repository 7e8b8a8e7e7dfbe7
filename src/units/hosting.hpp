// Bodies that the host moves. Between steps such a body is where the host said. Within one it is on the
// nearest place of its surface, where it can be steered and others can avoid it like any other.
#pragma once

#include "crowd/neighbours.hpp"
#include "terrain/scenery.hpp"
#include "units/units.hpp"

namespace maniple {

/// Hands a body to another mover, wherever it is.
void hand_over(Units& units, const Scenery& scenery, Row row, Mover mover);

void take_report(Units& units, Row row, Vec3 feet, Vec2 facing);

/// For a body that has been put somewhere by fiat: no earlier report counts.
void forget_reports(Units& units, Row row);

/// Before the bodies move: takes stock of each where it was reported, and seats it on its surface.
void seat_hosted(Units& units, const Scenery& scenery, Neighbours& neighbours);

/// After they have moved: turns each one's steps into a velocity for the host, and puts it back.
void unseat_hosted(Units& units);

}  // namespace maniple
