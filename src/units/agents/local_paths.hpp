// Finding one walker its branch. A long one is exact for the next stretch only, and is extended on the way.
// None of these may run in parallel.
#pragma once

#include "units/context.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

/// m of exact route that a walker should have ahead of it, in order to heed the narrow places there.
inline float lookahead_distance(const BodyParams& params) { return std::max(20.0F, 3 * params.speed); }

struct SearchEffort {
  std::uint32_t max_work = kAnyWork;
  bool is_provisional = false;  ///< The route is provisional: it has a short stretch, and no narrows.
  bool is_rough = false;        ///< As in `PathQuery`.
};

/// False too if it has no floor to plan from, and has done what that calls for.
bool needs_route(const UnitContext& ctx, Row row);

/// For one that needs a route. False, with nothing changed, unless a straight walk is the best way.
bool try_straight_path(const TrafficContext& ctx, Row row, bool finds_chokepoints, NavQuery& nav, Route& scratch);

/// Finds it a branch from where it is now, if it needs one. False if that takes more than `max_work`.
bool plan_local_path(const UnitContext& ctx, Row row, NavQuery& nav, Route& scratch,
                     const SearchEffort& effort = {});

/// For one that is under way: changes its branch for one with less load, if that is a clear gain.
void reroute(const UnitContext& ctx, Row row, std::uint32_t max_work, NavQuery& nav, Route& scratch,
             PassageList& passages);

/// For one that needs a route: refines the next stretch of its branch. False if it must be planned afresh.
bool extend_local_path(const AgentContext& ctx, Row row, NavQuery& nav, Route& scratch);

}  // namespace maniple
