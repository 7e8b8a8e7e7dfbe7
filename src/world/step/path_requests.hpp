// Serves one agent's or one squad's request for a path.
#pragma once

#include <optional>

#include "units/agents/local_paths.hpp"
#include "world/state.hpp"

namespace maniple {

/// Limits on a search's work. A request that needs more moves from a near backlog to a far one, or from any
/// other backlog to the long search.
inline constexpr std::uint32_t kNearWork = 600;
inline constexpr std::uint32_t kUsualWork = 5000;

/// What planning works with.
struct PlanContext {
  State& state;
  EditableTerrain* level;  ///< Null for a host's own terrain.
  NavQuery& nav;
  Route& scratch;
};

/// The agent's row, if it still waits in this backlog.
std::optional<Row> waiting_in(const Registry& registry, const Agents& agents, Backlog backlog, Id who);

/// Whether an agent or a squad has about this goal, and so can share a search for it.
bool is_bound_for(const State& state, Id who, Vec3 goal);

/// The query that a squad's plan will make, from its widest soldier to its anchor. It must have soldiers.
std::optional<PathQuery> path_query_of(const Registry& registry, const Bodies& bodies, const Squad& squad);

/// Both return false, and keep the request, if it needs too much work or the path is over `max_length`.
bool plan_agent(const PlanContext& ctx, Row row, const SearchEffort& effort);
bool plan_squad(const PlanContext& ctx, Squad& squad, std::uint32_t max_work, float max_length = kEndless);

/// Searches for a route with less load, for a body in the backlog of reroutes.
void reroute(const PlanContext& ctx, Id who, PassageList& scratch);

}  // namespace maniple
