// What a walker does on coming to a passage: it takes its place in the platoon, or stands aside for its turn.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "units/context.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

/// Fills in the narrow places along a walker's course, and its link.
void list_passages(const Bodies& bodies, const Agents& agents, Row row, PassageList& passages);

/// Counts its load, renews its turn or has it wait, and now and then asks for a route with less load. Returns
/// whether it has just come out of the last passage on its course, in a platoon.
bool update_passages(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours, PassageList& scratch);

/// Keeps a link for the direction of a body that is on it.
void hold_link(const TrafficContext& ctx, Row row, const LinkTraversal& traversal, NeighbourQuery& neighbours);

}  // namespace maniple
