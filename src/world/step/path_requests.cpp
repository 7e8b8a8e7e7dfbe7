#include "world/step/path_requests.hpp"

#include <utility>

#include "squads/slot_planning.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"
#include "world/orders.hpp"
#include "world/step/partial_moves.hpp"

namespace maniple {
namespace {

constexpr float kSameGoal = 4;  // m

void start_squad(State& state, Squad& squad, PlanRequest request, NavQuery& nav, Route& scratch) {
  Move* move = move_of(state.registry, state.moves, squad.id);
  const Answer found = assign_slots(state, squad, move, request, nav, scratch);
  if (move == nullptr || squad.is_queued()) return;
  move->planned = found == Answer::yes;
  watch_move(state.registry, *move);
  move->settled = 0;
  if (found == Answer::no) {
    fail_to_reach(state, squad.id);
    return;
  }
  if (found == Answer::yes) {
    for (const Id soldier : squad.soldiers) fail_if_stuck(state, state.registry.row(soldier));
    return;
  }
  squad.march.is_active = squad.has_slots = false;
  for (const Id soldier : squad.soldiers) stop(state, state.registry.row(soldier));
  start_patience_timer(state.clock, state.ledger, *move);
}

/// If new scenery has walled in a soldier's slot, gives the squad new slots so that its move does not fail.
void replace_lost_slot(const PlanContext& ctx, Row row) {
  State& state = ctx.state;
  const Agent& agent = state.agents[row];
  Squad* squad = state.find_squad(agent.squad);
  if (squad == nullptr || !agent.has_move || agent.phase != Phase::stuck ||
      agent.progress.failure != Outcome::unreachable)
    return;
  const Move* move = move_of(state.registry, state.moves, squad->id);
  const std::optional<PathQuery> query =
      move != nullptr && !move->is_split ? path_query_of(state.registry, state.bodies, *squad) : std::nullopt;
  const Surface& surface = state.bodies.surface(widest_of(state.registry, state.bodies, *squad));
  if (query && ctx.nav.find_nearby(surface, query->to, agent.goal, ctx.scratch) == Answer::no)
    request_slots(state.agents, *squad);
}

}  // namespace

std::optional<Row> waiting_in(const Registry& registry, const Agents& agents, Backlog backlog, Id who) {
  const std::optional<Row> row = registry.find_row(who);
  const bool waits = row && !is_in_ranks(agents[*row]) && agents[*row].path.backlog == backlog;
  return waits ? row : std::nullopt;
}

bool is_bound_for(const State& state, Id who, Vec3 goal) {
  if (const Squad* squad = state.find_squad(who)) return distance_xz(squad->anchor, goal) < kSameGoal;
  const std::optional<Row> row = state.registry.find_row(who);
  return row && distance_xz(state.agents[*row].goal, goal) < kSameGoal;
}

std::optional<PathQuery> path_query_of(const Registry& registry, const Bodies& bodies, const Squad& squad) {
  const Row widest = widest_of(registry, bodies, squad);
  const Place goal =
      bodies.surface(widest).locate(squad.anchor, kAnchorReach + bodies.rows[widest].params.radius);
  if (goal.found != Answer::yes) return std::nullopt;
  return PathQuery{.from = bodies.floor_point(widest), .to = goal.at, .horizon = 0, .has_waypoints = false};
}

bool plan_agent(const PlanContext& ctx, Row row, const SearchEffort& effort) {
  State& state = ctx.state;
  const Backlog backlog = std::exchange(detach_agent(state, row).path.backlog, Backlog::none);
  if (backlog == Backlog::refinement && needs_route(state, row) &&
      extend_local_path(state, row, ctx.nav, ctx.scratch))
    return true;
  if (!plan_local_path(state, row, ctx.nav, ctx.scratch, effort)) {
    detach_agent(state, row).path.backlog = backlog;
    return false;
  }
  if (effort.is_provisional && is_under_way(state.agents[row])) join_backlog(state, row, Backlog::refinement);
  replace_lost_slot(ctx, row);
  fail_if_stuck(state, row);
  return true;
}

void reroute(const PlanContext& ctx, Id who, PassageList& scratch) {
  State& state = ctx.state;
  if (const std::optional<Row> row = waiting_in(state.registry, state.agents, Backlog::reroutes, who)) {
    detach_agent(state, *row).path.backlog = Backlog::none;
    reroute(state, *row, kUsualWork, ctx.nav, ctx.scratch, scratch);
  }
}

bool plan_squad(const PlanContext& ctx, Squad& squad, std::uint32_t max_work, float max_length) {
  State& state = ctx.state;
  if (!squad.is_queued() || squad.soldiers.empty()) {
    squad.plan_request = PlanRequest::nothing;
    return true;
  }
  if (std::optional<PathQuery> query = ctx.level != nullptr && squad.assignment.passes == 0
                                           ? path_query_of(state.registry, state.bodies, squad)
                                           : std::nullopt) {
    query->max_work = max_work;
    const std::optional<Answer> found = ctx.nav.find(
        state.bodies.surface(widest_of(state.registry, state.bodies, squad)), *query, ctx.scratch);
    if (!found || (found == Answer::yes && ctx.scratch.length > max_length)) return false;
  }
  start_squad(state, squad, std::exchange(squad.plan_request, PlanRequest::nothing), ctx.nav, ctx.scratch);
  return true;
}

}  // namespace maniple
