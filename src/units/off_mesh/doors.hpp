// Units that open doors. A path through a shut door ends before it, as at a link, and is planned again once
// the door is open. An attempt is a ticket on a lease on the door, so a door has one opener at a time.
#pragma once

#include <optional>
#include <vector>

#include "terrain/nav_query.hpp"
#include "terrain/terrain_adapter.hpp"
#include "units/context.hpp"

namespace maniple {

/// Whether a unit is opening the door.
bool is_being_opened(const Ledger& ledger, Id door);

/// Starts an attempt at a door that nobody is opening. A unit that keeps finding it shut again gives up
/// instead.
void begin_opening(const UnitContext& ctx, Row row, const Obstacle& door);

/// Begins the attempts of the bodies that the host navigates, which have no path of Maniple's to follow.
void open_doors_for_host(const UnitContext& ctx, const SceneryView& scenery, NavQuery& nav, Route& scratch);

/// How an attempt in hand ends now, if it does. With `completed`, its door is to be opened.
std::optional<Conclusion> conclusion_of(const AgentView& ctx, const Scenery& scenery,
                                        const DoorOpening& opening);

void end_opening(const UnitContext& ctx, DoorOpening& opening, Conclusion conclusion);

/// Whether an attempt has ended, and its unit has since gone away or let time pass.
bool is_forgotten(const AgentView& ctx, const DoorOpening& opening);

/// The attempt whose open ticket this is, or null.
DoorOpening* find_opening(const UnitContext& ctx, const Request& request);

/// The door that a unit is opening, if any.
Id door_opened_by(const Agents& agents, Id who);

/// Appends a `door_requested` event for each attempt in hand.
void list_door_requests(const AgentView& ctx, const Scenery& scenery, std::vector<Event>& requests);

}  // namespace maniple
