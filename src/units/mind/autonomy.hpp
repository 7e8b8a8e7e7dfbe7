// What units do when nothing owns them. Each decides on its own timer, so few decide in any one tick.
#pragma once

#include <span>

#include "units/mind/haunts.hpp"
#include "units/mind/perception.hpp"

namespace maniple {

/// Whether it is its own master, and in a state to be.
bool is_left_alone(const Units& units, Row row, const Mind& mind);

/// It stands and faces the player, until a little after this is last called.
void start_watching(Units& units, Row row, Mind& mind, const Evidence& evidence);

/// Ends the pastimes that may not go on, and starts the next of those that are over. A unit that must look for a
/// place to go joins the planning queue.
void pass_the_time(Units& units, Surveyor& surveyor, Route& scratch);

/// For a unit whose turn in that queue has come.
void choose_pastime(Units& units, Mind& mind, TakenPlaces& taken, Surveyor& surveyor, Route& scratch);

/// After the bodies have moved: hostile units look, and act on what they see. Custodians do so elsewhere.
void watch_for_players(Units& units, const Perception& perception, std::span<const Shield> shields);

}  // namespace maniple
