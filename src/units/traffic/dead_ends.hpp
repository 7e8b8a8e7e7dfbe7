// A body that has been pushed into a dead end walks out again, and the one that pushed it backs away until
// the two can pass. This is the swap of push-and-swap (Luna and Bekris, 2011).
#pragma once

#include "units/units.hpp"

namespace maniple {

/// Has the body in `row` walk at `other`, and on through single file, until it is past that. Unless it
/// `is_urgent`, it has only the rank of one that walks back to its place.
void walk_past(Units& units, Row row, Row other, bool is_urgent);

/// Has the body in `row` walk out past its pusher. False if it has a move of its own to get on with.
bool let_out(Units& units, Row row, Row pusher);

/// If the last of those whom the body in `row` pushes is only wedged in a bend, has it go on, and the others
/// give it room for that.
bool let_on(Units& units, Row row);

/// For an idle body that a soldier, on its way back to its slot, pushes at a comrade. The two would drive it
/// to and fro for ever, so it walks out.
void slip_out_of_squad(Units& units, Row row);

/// For a body that is walking out: follows the passage round its bends, until it is past the other.
void back_out(Units& units, Row row, Surveyor& surveyor);

/// Whether the passage in which the two stand is shut at both ends, and nowhere wide enough for them to pass.
bool can_never_pass(const Units& units, Row row, Row other, Surveyor& surveyor);

/// Whether the surface through a point is as wide as `across` is long, in that direction.
bool is_wider_than(const Surface& surface, Vec3 at, Vec2 across, Surveyor& surveyor);

/// The most open way on within `reach` metres. At a fork it is the one that leads away from `to_other`.
Vec2 way_on(const Surface& surface, Vec3 here, Vec2 heading, Vec2 to_other, float reach, Surveyor& surveyor);

}  // namespace maniple
