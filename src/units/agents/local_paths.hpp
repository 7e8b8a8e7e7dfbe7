// Planning an agent's local path. A long path is exact only for the next stretch, and is extended on the way.
// None of these functions may run in parallel.
#pragma once

#include "units/context.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

/// m of exact path that an agent needs ahead of it, to react in time to the chokepoints there.
inline float lookahead_distance(const BodyParams& params) { return std::max(20.0F, 3 * params.speed); }

struct SearchEffort {
  std::uint32_t max_work = kAnyWork;
  bool is_provisional = false;  ///< The path gets only a short exact stretch, and no chokepoints.
  bool is_rough = false;        ///< As in `PathQuery`.
};

/// Whether to plan for the agent. If it has no floor to plan from, it is made to wait or declared trapped.
bool needs_route(const UnitContext& ctx, Row row);

/// For an agent that `needs_route`. False, with nothing changed, unless a straight walk is the best path.
bool try_straight_path(const TrafficContext& ctx, Row row, bool finds_chokepoints, NavQuery& nav,
                       Route& scratch);

/// Plans a local path from where the agent is, if it needs one. False if that takes more than `max_work`.
bool plan_local_path(const UnitContext& ctx, Row row, NavQuery& nav, Route& scratch,
                     const SearchEffort& effort = {});

/// Switches an agent that is under way to a path with less load, if that is a clear gain.
void reroute(const UnitContext& ctx, Row row, std::uint32_t max_work, NavQuery& nav, Route& scratch,
             PassageList& passages);

/// For an agent that `needs_route`: refines the next stretch of its path. False if it must be replanned.
bool extend_local_path(const AgentContext& ctx, Row row, NavQuery& nav, Route& scratch);

}  // namespace maniple
