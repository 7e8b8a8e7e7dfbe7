// What an agent does at a passage: it joins the platoon, or stands aside until its turn.
#pragma once

#include "crowd/neighbour_query.hpp"
#include "units/context.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

/// Fills `passages` with the chokepoints along an agent's path, and its link.
void list_passages(const Bodies& bodies, const Agents& agents, Row row, PassageList& passages);

/// Counts the agent's load, renews its turn or makes it wait, and now and then requests a route with less
/// load. Returns whether the agent has just left the last passage of its path as part of a platoon.
bool update_passages(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours, PassageList& scratch);

/// Holds a link for the direction of the body that is on it.
void hold_link(const TrafficContext& ctx, Row row, const LinkTraversal& traversal,
               NeighbourQuery& neighbours);

}  // namespace maniple
