// Serving one walker's or one squad's request for a route.
#pragma once

#include <optional>

#include "units/agents/local_paths.hpp"
#include "world/state.hpp"

namespace maniple {

/// A search that takes more work moves on: from a near backlog to a far one, and from any other to the long
/// one.
inline constexpr std::uint32_t kNearWork = 600;
inline constexpr std::uint32_t kUsualWork = 5000;

/// What planning works with.
struct PlanContext {
  State& state;
  EditableTerrain* level;  ///< Null for a host's own terrain.
  NavQuery& nav;
  Route& scratch;
};

/// The row of a walker that still waits in this backlog.
std::optional<Row> waiting_in(const Registry& registry, const Agents& agents, Backlog backlog, Id who);

/// Whether a walker or a squad has about this goal, and so can share a search for it.
bool is_bound_for(const State& state, Id who, Vec3 goal);

/// The way of a squad's widest soldier to its anchor, which is what its plan will search for. It must have
/// one.
std::optional<PathQuery> path_query_of(const Registry& registry, const Bodies& bodies, const Squad& squad);

/// These two are false, and the request stands, if it needs more work than it is allowed, or is a longer way.
bool plan_agent(const PlanContext& context, Row row, const SearchEffort& effort);
bool plan_squad(const PlanContext& context, Squad& squad, std::uint32_t max_work, float longest = kEndless);

/// For a body or a squad in that backlog: looks for a route with less load.
void reroute(const PlanContext& context, Id who, PassageList& scratch);

}  // namespace maniple
