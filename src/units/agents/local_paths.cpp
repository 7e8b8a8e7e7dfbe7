#include "units/agents/local_paths.hpp"

#include <bit>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/off_mesh/readiness.hpp"
#include "units/traffic/load_routing.hpp"
#include "units/traffic/passage_entry.hpp"
#include "units/traffic/static_blockers.hpp"

namespace maniple {
namespace {

constexpr float kMinStretch = 64;             // m
constexpr float kMinProvisionalStretch = 14;  // m
constexpr float kFollowerGoalSlack = 0.1F;    // of the distance; a follower's goal is out of date by as much

/// Reserves spare capacity, so that the pool's slots soon fit any route without allocating.
Id store_route(Pool<Route>& routes, const Route& route) {
  const Id id = routes.add({});
  Route& slot = routes[id];
  slot.corners.reserve(std::bit_ceil(route.corners.size() | 3U));
  // Chokepoints are most of a unit's memory in a town, so they get less to spare.
  if (const std::size_t count = route.chokepoints.size(); count > 0)
    slot.chokepoints.reserve(std::min(std::bit_ceil(count | 7U), (count | 15U) + 1));
  slot = route;
  return id;
}

void start_following(const AgentContext& ctx, Row row) {
  Agent& agent = detach_agent(ctx, row);
  const Vec3 here = ctx.bodies.floor_point(row);
  const float was = distance_to_go(agent, here);
  update_steer_target(ctx.bodies, ctx.agents, row, agent);
  const float left = distance_to_go(agent, here);
  agent.progress.shift(left - was);
  agent.progress.note_route(left);
  if (agent.phase != Phase::planning && agent.phase != Phase::waiting_for_world) return;
  agent.phase = Phase::following_path;
  agent.progress.wait_on(ctx.clock.tick);
}

/// False if the body has no floor to plan from. It then waits for the world or is declared trapped.
bool can_plan(const UnitContext& ctx, Row row) {
  const Body& body = ctx.bodies.rows[row];
  if (body.readiness == Readiness::floor_missing) wait_for_world(ctx, row);
  if (body.readiness == Readiness::trapped) declare_trapped(ctx, row);
  return !is_pinned(body);
}

float stretch_for(const BodyParams& params) { return std::max(kMinStretch, 3 * lookahead_distance(params)); }

void set_local_path(const AgentContext& ctx, Row row, const Route& route) {
  Agent& agent = detach_agent(ctx, row);
  ctx.agents.routes.remove(agent.path.local_path);
  agent.path.local_path = route.corners.empty() && route.chokepoints.empty() && !route.crossing.link
                              ? Id{}
                              : store_route(ctx.agents.routes, route);
  agent.path.local_corner = 0;
  start_following(ctx, row);
}

PathQuery query_for(const AgentView& ctx, Row row, Vec3 to, const SearchEffort& effort) {
  const BodyParams& params = ctx.bodies.rows[row].params;
  PathQuery query = {.from = ctx.bodies.floor_point(row),
                     .to = to,
                     .horizon = effort.is_provisional
                                    ? std::max(kMinProvisionalStretch, lookahead_distance(params) / 2)
                                    : stretch_for(params),
                     .is_rough = effort.is_rough,
                     .has_waypoints = !effort.is_provisional,
                     .max_work = effort.max_work};
  if (ctx.agents[row].stand_off > 0) query.goal_slack = kFollowerGoalSlack;
  return query;
}

/// Searches by load if the agent has been rerouted before and that search is not too long.
std::optional<Answer> find_route(const TrafficView& ctx, Row row, Vec3 to, const SearchEffort& effort,
                                 NavQuery& nav, Route& route) {
  const Surface& surface = ctx.bodies.surface(row);
  const PathQuery query = query_for(ctx, row, to, effort);
  if (ctx.agents[row].right_of_way.routes_by_load) {
    const LoadRouter router = {ctx.traffic.flows, surface, ctx.bodies.rows[row].params.radius, nav};
    if (const std::optional<Answer> found = router.find(query, route)) return found;
  }
  return nav.find(surface, query, route);
}

}  // namespace

void reroute(const UnitContext& ctx, Row row, std::uint32_t max_work, NavQuery& nav, Route& scratch,
             PassageList& passages) {
  Agent& agent = detach_agent(ctx, row);
  if (!needs_route(ctx, row) || !is_under_way(agent) || shared_path_of(ctx.agents, agent) != nullptr) return;
  const Vec3 here = ctx.bodies.floor_point(row);
  const float radius = ctx.bodies.rows[row].params.radius;
  const LoadRouter router = {ctx.traffic.flows, ctx.bodies.surface(row), radius, nav};
  const float left = distance_to_go(agent, here);
  list_passages(ctx.bodies, ctx.agents, row, passages);
  shift_load(ctx.traffic.flows, passages.sections(), {radius, -1});
  const float present = left + load_cost(ctx.traffic.flows, passages.sections(), radius);
  if (router.find(query_for(ctx, row, agent.goal, {max_work}), scratch) == Answer::yes &&
      !leads_into_static_blocker(ctx, row, scratch) &&
      is_clear_gain(present, router.total_cost(here, scratch, passages))) {
    set_local_path(ctx, row, scratch);
    RightOfWay& right = agent.right_of_way;
    right.routes_by_load = true;
    right.added_length = std::max(right.added_length + distance_to_go(agent, here) - left, 0.0F);
    agent.progress.record = kUnmeasured;
  }
  list_passages(ctx.bodies, ctx.agents, row, passages);
  shift_load(ctx.traffic.flows, passages.sections(), {radius, 1});
}

bool needs_route(const UnitContext& ctx, Row row) {
  const Agent& agent = ctx.agents[row];
  return is_on_trip(agent) && !is_in_ranks(agent) && agent.phase != Phase::detouring &&
         agent.phase != Phase::backing_out && can_plan(ctx, row);
}

bool try_straight_path(const TrafficContext& ctx, Row row, bool finds_chokepoints, NavQuery& nav,
                       Route& scratch) {
  const Surface& surface = ctx.bodies.surface(row);
  const Vec3 here = ctx.bodies.floor_point(row);
  if (!nav.find_straight(surface, here, local_path_goal(ctx.agents, ctx.agents[row]), scratch) ||
      leads_into_static_blocker(ctx, row, scratch))
    return false;
  if (finds_chokepoints) nav.find_chokepoints(surface, ctx.bodies.rows[row].params.radius, here, scratch);
  set_local_path(ctx, row, scratch);
  return true;
}

bool plan_local_path(const UnitContext& ctx, Row row, NavQuery& nav, Route& scratch,
                     const SearchEffort& effort) {
  if (!needs_route(ctx, row)) return true;
  Agent& agent = detach_agent(ctx, row);
  const Surface& surface = ctx.bodies.surface(row);
  std::optional<Answer> found =
      find_route(ctx, row, local_path_goal(ctx.agents, agent), effort, nav, scratch);
  if (found && shared_path_of(ctx.agents, agent) != nullptr &&
      (found != Answer::yes || scratch.crossing.link || leads_into_static_blocker(ctx, row, scratch))) {
    agent.path.shared_path = {};  // It is for the widest soldier, who may climb what this one cannot.
    found = find_route(ctx, row, agent.goal, effort, nav, scratch);
  }
  // A route shows nothing of what is beyond its first link, where the blockers of the last route may be.
  const bool may_lead_back =
      agent.path.avoids_bodies && scratch.crossing.link && !ctx.traffic.static_blockers.empty();
  if (found == Answer::yes && (may_lead_back || leads_into_static_blocker(ctx, row, scratch)))
    plan_around_static_blockers(ctx, row, query_for(ctx, row, agent.goal, effort), nav, scratch);
  if (found == Answer::unknown) wait_for_world(ctx, row);
  if (found == Answer::no) give_up(agent, Outcome::unreachable);
  if (found != Answer::yes) return found.has_value();

  scratch.is_provisional = effort.is_provisional;
  if (!effort.is_provisional)
    nav.find_chokepoints(surface, ctx.bodies.rows[row].params.radius, ctx.bodies.floor_point(row), scratch);
  set_local_path(ctx, row, scratch);
  return true;
}

bool extend_local_path(const AgentContext& ctx, Row row, NavQuery& nav, Route& scratch) {
  const Agent& agent = ctx.agents[row];
  const Route* local_path = local_path_of(ctx.agents, agent);
  if (local_path == nullptr || local_path->is_exact() || local_path->is_provisional) return false;
  const BodyParams& params = ctx.bodies.rows[row].params;
  const Surface& surface = ctx.bodies.surface(row);
  const Vec3 here = ctx.bodies.floor_point(row);
  if (!nav.refine(surface, here, *local_path, agent.path.local_corner, stretch_for(params), scratch))
    return false;
  nav.find_chokepoints(surface, params.radius, here, scratch);
  set_local_path(ctx, row, scratch);
  return true;
}

}  // namespace maniple
