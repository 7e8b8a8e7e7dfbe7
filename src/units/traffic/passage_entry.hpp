// What an agent does at a passage: it joins the platoon, or stands aside until its turn.
#pragma once

#include <vector>

#include "crowd/neighbour_query.hpp"
#include "units/context.hpp"
#include "units/traffic/waiting_area.hpp"

namespace maniple {

/// Fills `passages` with the chokepoints along an agent's path, and its link.
void list_passages(const Bodies& bodies, const Agents& agents, Row row, PassageList& passages,
                   Junctions junctions = Junctions::all);

/// Counts the agent's load, renews its turn or makes it wait, and now and then requests a route with less
/// load. Returns whether the agent has just left the last passage of its path as part of a platoon.
bool update_passages(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours, PassageList& scratch);

/// What the calls of `renew_passages` in one parallel task leave to be done.
struct PassageRenewals {
  WaitingAreaCache waiting_areas;
  ClaimBuffer claims;
  std::vector<Row> waiting;   ///< For `spread_out`.
  std::vector<Row> reroutes;  ///< For the backlog of that name.
};

/// As `update_passages`, for an agent that only carries on walking or waiting. It writes nothing that another
/// agent's call reads, so may run in parallel. Returns false, having done nothing, if the agent needs
/// `update_passages`.
bool renew_passages(const TrafficContext& ctx, Row row, PassageList& scratch, PassageRenewals& renewals);

/// Adds a step away from near bodies to the velocity of an agent that has just been told to wait. May run in
/// parallel if `neighbours` is sorted.
void spread_out(const AgentContext& ctx, Row row, NeighbourQuery& neighbours);

/// Holds a link for the direction of the body that is on it.
void hold_link(const TrafficContext& ctx, Row row, const LinkTraversal& traversal,
               NeighbourQuery& neighbours);

}  // namespace maniple
