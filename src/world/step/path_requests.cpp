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

void lead_off(State& state, Squad& squad, PlanRequest need, NavQuery& nav, Route& scratch) {
  Move* move = move_of(state.registry, state.moves, squad.id);
  const Answer found = assign_slots(state, squad, move, need, nav, scratch);
  if (move == nullptr || squad.is_queued()) return;
  move->planned = found == Answer::yes;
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

/// A slot that new scenery has walled in is no reason for its squad to fail. The squad is given others.
void replace_lost_slot(const PlanContext& context, Row row) {
  const Agent& agent = context.state.agents[row];
  Squad* squad = context.state.find_squad(agent.squad);
  if (squad == nullptr || !agent.has_move || agent.phase != Phase::stuck ||
      agent.progress.failure != Outcome::unreachable)
    return;
  const Move* move = move_of(context.state.registry, context.state.moves, squad->id);
  const std::optional<PathQuery> way =
      move != nullptr && !move->fallback.is_split
          ? path_query_of(context.state.registry, context.state.bodies, *squad)
          : std::nullopt;
  const Surface& surface =
      context.state.bodies.surface(widest_of(context.state.registry, context.state.bodies, *squad));
  if (way && context.nav.find_nearby(surface, way->to, agent.goal, context.scratch) == Answer::no)
    request_slots(context.state.agents, *squad);
}

}  // namespace

std::optional<Row> waiting_in(const Registry& registry, const Agents& agents, Backlog backlog, Id who) {
  const std::optional<Row> row = registry.find_row(who);
  const bool waits = row && !is_in_ranks(agents[*row]) && agents[*row].path.backlog == backlog;
  return waits ? row : std::nullopt;
}

bool is_bound_for(const State& state, Id who, Vec3 goal) {
  if (const Squad* squad = state.find_squad(who)) return distance(squad->anchor, goal) < kSameGoal;
  const std::optional<Row> row = state.registry.find_row(who);
  return row && distance(state.agents[*row].goal, goal) < kSameGoal;
}

std::optional<PathQuery> path_query_of(const Registry& registry, const Bodies& bodies, const Squad& squad) {
  const Row widest = widest_of(registry, bodies, squad);
  const Place goal =
      bodies.surface(widest).locate(squad.anchor, kAnchorReach + bodies.rows[widest].params.radius);
  if (goal.found != Answer::yes) return std::nullopt;
  return PathQuery{.from = bodies.floor_point(widest), .to = goal.at, .horizon = 0, .has_waypoints = false};
}

bool plan_agent(const PlanContext& context, Row row, const SearchEffort& effort) {
  const Backlog backlog = std::exchange(detach_agent(context.state, row).path.backlog, Backlog::none);
  if (backlog == Backlog::refinement && needs_route(context.state, row) &&
      extend_local_path(context.state, row, context.nav, context.scratch))
    return true;
  if (!plan_local_path(context.state, row, context.nav, context.scratch, effort)) {
    detach_agent(context.state, row).path.backlog = backlog;
    return false;
  }
  if (effort.is_provisional && is_under_way(context.state.agents[row]))
    join_backlog(context.state, row, Backlog::refinement);
  replace_lost_slot(context, row);
  fail_if_stuck(context.state, row);
  return true;
}

void reroute(const PlanContext& context, Id who, PassageList& scratch) {
  if (const std::optional<Row> row =
          waiting_in(context.state.registry, context.state.agents, Backlog::reroutes, who)) {
    detach_agent(context.state, *row).path.backlog = Backlog::none;
    reroute(context.state, *row, kUsualWork, context.nav, context.scratch, scratch);
  }
}

bool plan_squad(const PlanContext& context, Squad& squad, std::uint32_t max_work, float longest) {
  if (!squad.is_queued() || squad.soldiers.empty()) {
    squad.plan_request = PlanRequest::nothing;
    return true;
  }
  if (std::optional<PathQuery> way = context.level != nullptr && squad.assignment.passes == 0
                                         ? path_query_of(context.state.registry, context.state.bodies, squad)
                                         : std::nullopt) {
    way->max_work = max_work;
    const std::optional<Answer> found = context.nav.find(
        context.state.bodies.surface(widest_of(context.state.registry, context.state.bodies, squad)), *way,
        context.scratch);
    if (!found || (found == Answer::yes && context.scratch.length > longest)) return false;
  }
  lead_off(context.state, squad, std::exchange(squad.plan_request, PlanRequest::nothing), context.nav,
           context.scratch);
  return true;
}

}  // namespace maniple
